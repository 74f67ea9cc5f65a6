import { isLasting } from '../../judge/findings/lasting.ts';
import { judge, type Judgement } from '../../judge/judge.ts';
import type { Finding } from '../../judge/types.ts';
import type { BugNotes } from '../../library/types.ts';
import type { FindingKind } from '../../scenario/names.ts';
import type { Scenario } from '../../scenario/types.ts';

/** What goes wrong in one run, as something to look for on other versions. */
export interface Trouble {
  /** The run in which it was seen, on the scenario's own versions. "At home" in this folder means in that run. */
  readonly home: Judgement;
  /** The findings by which it is known. All must occur. A healthy run has none, and any finding then counts. */
  readonly signs: readonly FindingKind[];
}

export function kindsIn(findings: readonly Finding[]): FindingKind[] {
  return [...new Set(findings.map(({ kind }) => kind))];
}

/**
 * The trouble in a scenario's own run. What a bug's fix leaves is not the bug, so it is no sign. A fix that leaves every
 * finding says nothing about which are the bug's, and all are kept.
 */
export function troubleOf(scenario: Scenario, bug?: BugNotes): Trouble {
  const home = judge(scenario);
  const kinds = kindsIn(home.findings);
  const cured = kinds.filter((kind) => !bug?.fix?.leaves.includes(kind));
  return { home, signs: cured.length > 0 ? cured : kinds };
}

/** A trouble that never ends is not shown by a run in which the same findings pass. */
export function shows(run: Judgement, { home, signs }: Trouble): boolean {
  const kinds = kindsIn(run.findings);
  const lasts = ({ findings }: Judgement) =>
    findings.some((each) => signs.includes(each.kind) && isLasting(each));
  return kinds.length > 0 && signs.every((kind) => kinds.includes(kind)) && (lasts(run) || !lasts(home));
}
