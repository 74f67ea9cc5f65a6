import type { Analysis } from '../judge/types.ts';
import { sameEdit, timingEditOf, withoutEdit, withShift } from '../scenario/edits.ts';
import type { Action, Scenario } from '../scenario/types.ts';
import { runOf } from './judging.ts';

// A trainer breaks a run by dragging, and the mark that a drag leaves would tell the learner what to drag back.

interface Exercise {
  readonly scenario: Scenario;
  readonly solution: Scenario | undefined;
}

function delayed(scenario: Scenario, action: Action, shiftMs: number): Scenario | undefined {
  const place = scenario.actions.findIndex((other) => JSON.stringify(other) === JSON.stringify(action));
  const atMs = action.atMs + shiftMs;
  return place < 0 || atMs < 0
    ? undefined
    : { ...scenario, actions: scenario.actions.with(place, { ...action, atMs }) };
}

/** An action that changes places with another may change its id, or lose a tie, so each rewrite is tried. */
function runsAlike(changed: Scenario, original: Scenario): boolean {
  const [one, other] = [runOf(changed), runOf(original)];
  return (
    one.summary === other.summary &&
    one.events.length === other.events.length &&
    one.events.every(({ id, atMs }) => other.event(id)?.atMs === atMs)
  );
}

/** The solution with the action at its new time and dragged back from there, so that "Show me" shows a move. */
function rebased(solution: Scenario, id: string, action: Action, shiftMs: number): Scenario {
  const own = timingEditOf(solution, id);
  const moved = delayed(solution, action, shiftMs);
  if (!moved) return solution;
  const dragged = withShift(moved, id, (own && 'shiftMs' in own ? own.shiftMs : 0) - shiftMs);
  return runsAlike(dragged, solution) ? dragged : solution;
}

function writeIn(exercise: Exercise, id: string): Exercise {
  const { scenario, solution } = exercise;
  const event = runOf(scenario).event(id);
  if (event?.actor !== 'user') return exercise;
  const shiftMs = event.atMs - event.plannedMs;
  const unedited = withoutEdit(scenario, timingEditOf(scenario, id));
  for (const action of scenario.actions.filter((each) => each.atMs === event.plannedMs)) {
    const written = delayed(unedited, action, shiftMs);
    if (written && runsAlike(written, scenario))
      return { scenario: written, solution: solution && rebased(solution, id, action, shiftMs) };
  }
  return exercise;
}

/** The same runs, with each drag of an action in the start written into the action's own time. */
export function withDragsWrittenIn(exercise: Exercise): Exercise {
  return exercise.scenario.edits
    .flatMap((edit) => ('fault' in edit ? [] : edit.event))
    .reduce(writeIn, exercise);
}

/** A run in which the drags that `start` still has, those of events that are no action, leave no mark. */
export function unmarked(analysis: Analysis, start: Scenario): Analysis {
  const edits = analysis.edits.filter(
    ({ edit }) => 'fault' in edit || !start.edits.some((other) => sameEdit(edit, other)),
  );
  return edits.length === analysis.edits.length ? analysis : { ...analysis, edits };
}
