import { dequal } from 'dequal/lite';
import type { Analysis } from '../../../judge/types.ts';
import { sameSetup } from '../../../library/likeness.ts';
import type { BugNotes } from '../../../library/types.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { asReleased } from '../../../search/affected/settings.ts';
import { onVersions } from '../../../versions/profiles.ts';
import { guideTo } from '../../state/guide.ts';

/** The run whose trouble is looked for on other versions. */
export interface Subject {
  readonly scenario: Scenario;
  readonly bug?: BugNotes;
}

/** A library bug stays the subject on a version that has its fix, where the run on screen has nothing to look for. */
export function subjectOf(analysis: Analysis): Subject {
  const { scenario } = analysis;
  const { entry, side } = guideTo(analysis);
  if (!entry?.bug) return { scenario };
  const own = entry.scenario;
  if (sameSetup(asReleased(scenario, own), asReleased(own, own))) return { scenario: own, bug: entry.bug };
  return side === 'bug' ? { scenario, bug: entry.bug } : { scenario };
}

export function sameButForVersions(a: Scenario, b: Scenario): boolean {
  return dequal(onVersions(a, b), b);
}
