import type { Edit, Scenario } from '../../../scenario/types.ts';
import { reread } from './reread.ts';
import { scriptIds } from './script-ids.ts';

interface Carrying {
  /** Where a step is after the change, or -1 if it has gone. */
  readonly indexAfter?: (list: 'actions' | 'faults', index: number) => number;
  /** The new id of an event that is not a step. */
  readonly renamed?: (id: string) => string;
}

/**
 * Ids name an event by its subject and its place in a series, so changing one step can give its id to another.
 * This keeps each edit on the step that it was made on, and drops those whose step has gone.
 */
export function carryEdits(before: Scenario, after: Scenario, carrying: Carrying = {}): Scenario {
  if (after.edits.length === 0) return after;
  const { indexAfter = (_, index) => index, renamed = (id) => id } = carrying;
  const [old, now] = [scriptIds(before), scriptIds(after)];
  const steps = new Map<string, string | undefined>();
  for (const list of ['actions', 'faults'] as const) {
    old[list].forEach((ids, index) =>
      ids.forEach((id, edge) => steps.set(id, now[list][indexAfter(list, index)]?.[edge])),
    );
  }
  const carried = (id: string) => (steps.has(id) ? steps.get(id) : renamed(id));

  const edits = after.edits.flatMap((edit): Edit[] => {
    const event = carried(edit.event);
    if (event === undefined) return [];
    if (!('after' in edit)) return [{ ...edit, event }];
    const awaited = carried(edit.after);
    return awaited === undefined ? [] : [{ ...edit, event, after: awaited }];
  });
  return reread({ ...after, edits });
}
