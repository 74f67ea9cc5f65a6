import type { Analysis } from '../../../judge/types.ts';
import { withNotesAndStart } from '../../../scenario/notes.ts';
import { guideTo } from '../../state/guide.ts';

/** The other side of a library bug's one drag, and the words that offer it. */
export function otherSide(analysis: Analysis) {
  const { entry, side } = guideTo(analysis);
  if (!entry?.bug) return null;
  return side === 'twin'
    ? { label: 'Show the bug', scenario: withNotesAndStart(entry.scenario, analysis.scenario) }
    : { label: 'Show the healthy twin', scenario: withNotesAndStart(entry.bug.twin, analysis.scenario) };
}
