import { shallow } from 'zustand/shallow';
import type { Analysis } from '../../analysis/types.ts';
import { entryBehind } from '../../library/index.ts';
import type { BugNotes, LibraryEntry } from '../../library/types.ts';
import { sameEdit, timingEditOf, withoutEdit } from '../../scenario/edits.ts';
import { SWITCH_NAMES } from '../../scenario/switches.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { Invitation } from '../timeline/layout/actors.ts';
import { fixState, type FixState } from './fixState.ts';

/** What the library has to say about the run on screen. */
export interface Guide {
  readonly entry: LibraryEntry | undefined;
  /** Null unless the entry is a bug. */
  readonly fix: FixState | null;
  /** Which side of its one drag a bug is on; null once other changes make the library's hints unreliable. */
  readonly side: 'twin' | 'bug' | null;
  readonly invitation: Invitation | null;
}

const guides = new WeakMap<Analysis, Guide>();

export function guideTo(analysis: Analysis): Guide {
  const guide = guides.get(analysis) ?? findGuide(analysis);
  guides.set(analysis, guide);
  return guide;
}

function findGuide(analysis: Analysis): Guide {
  const { scenario } = analysis;
  const entry = entryBehind(scenario);
  const bug = entry?.bug;
  const fix = bug ? fixState(scenario, bug) : null;
  const event = bug && analysis.event(bug.drag.event);
  if (!bug || !event || !differsOnlyByDrag(scenario, bug))
    return { entry, fix, side: null, invitation: null };

  const broken = analysis.verdict === bug.expected.verdict;
  const targetMs = event.plannedMs + (broken ? 0 : bug.drag.shiftMs);
  const invitation = { eventId: event.id, targetMs, targetText: broken ? 'healthy here' : 'drop it here' };
  const side = broken ? 'bug' : analysis.verdict === 'healthy' ? 'twin' : null;
  return { entry, fix, side, invitation };
}

function differsOnlyByDrag(scenario: Scenario, { twin, drag }: BugNotes): boolean {
  const { edits } = withoutEdit(scenario, timingEditOf(scenario, drag.event));
  return (
    scenario.profile === twin.profile &&
    scenario.seed === twin.seed &&
    shallow(scenario.timings, twin.timings) &&
    SWITCH_NAMES.every((name) => scenario.switches[name] === twin.switches[name]) &&
    edits.length === twin.edits.length &&
    edits.every((edit) => twin.edits.some((other) => sameEdit(edit, other)))
  );
}
