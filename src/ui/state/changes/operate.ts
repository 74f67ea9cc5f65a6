import { timingEditOf } from '../../../scenario/edits.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { carryEdits } from '../../../model/carry/carry-edits.ts';
import { reread } from '../../../scenario/reread.ts';
import { scriptIds } from '../../../model/carry/script-ids.ts';

/** The places of the actions that come after a time, where they are dragged to. */
export function actionsAfter(scenario: Scenario, atMs: number): number[] {
  const { actions: ids } = scriptIds(scenario);
  return scenario.actions.flatMap((action, place) => {
    const edit = timingEditOf(scenario, ids[place]?.[0] ?? '');
    return action.atMs + (edit?.enabled && 'shiftMs' in edit ? edit.shiftMs : 0) > atMs ? place : [];
  });
}

/** Throws a `ScenarioError` if an earlier step needs one of them. */
export function withoutActionsAfter(scenario: Scenario, atMs: number): Scenario {
  const later = actionsAfter(scenario, atMs);
  const actions = scenario.actions.filter((_, place) => !later.includes(place));
  return carryEdits(scenario, reread({ ...scenario, actions }), {
    indexAfter: (list, place) =>
      list === 'actions' ? actions.findIndex((each) => each === scenario.actions[place]) : place,
  });
}
