import { LISTS } from '../../../scenario/inventory.ts';
import { ScenarioError } from '../../../scenario/error.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { carryEdits } from '../../../model/carry/carry-edits.ts';
import { idsIn } from '../../../model/carry/edit-ids.ts';
import { listsOf, type ListName, type Place } from './items.ts';
import { orRefusal, reread, type Fields } from '../../../scenario/reread.ts';
import { scriptIds, STEP_LISTS } from '../../../model/carry/script-ids.ts';

export interface Removal {
  readonly scenario: Scenario;
  /** The list of each other item that cannot stand without it, and has gone too. */
  readonly alsoRemoved: readonly ListName[];
  /** How many pods lose it from their volumes, or as their workload. */
  readonly takenFrom: number;
}

/** The reader says what depends on an item: whatever it then refuses is taken out, until it accepts the rest. */
export function withoutItem(before: Scenario, place: Place): Removal {
  const lists = listsOf(before);
  const origins = new Map<Fields, number>(
    LISTS.flatMap((list) => lists[list].map((item, index) => [item, index] as const)),
  );
  const alsoRemoved: ListName[] = [];
  let takenFrom = 0;
  const takeFrom = (list: ListName, pod: Fields, rest: Fields) => {
    const lighter = { ...pod, ...rest };
    origins.set(lighter, origins.get(pod) ?? -1);
    lists[list] = lists[list].map((other) => (other === pod ? lighter : other));
    takenFrom++;
  };
  lists[place.list] = lists[place.list].toSpliced(place.index, 1);

  // The reader lets a pod name a workload that is not listed, so it would not ask for this.
  const workload = place.list === 'workloads' && before.workloads[place.index]?.name;
  for (const list of ['pods', 'actions'] as const)
    for (const item of lists[list])
      if (item.workload === workload && item.owner) takeFrom(list, item, { workload: undefined });

  // Every round takes something out, so this ends.
  for (;;) {
    const result = orRefusal(() => reread(before, lists));
    if (!(result instanceof ScenarioError)) {
      const indexAfter = (list: ListName, index: number) =>
        lists[list].findIndex((item) => origins.get(item) === index);
      const gone = STEP_LISTS.flatMap((list) =>
        scriptIds(before)[list].filter((_, index) => indexAfter(list, index) < 0),
      ).flat();
      const edits = result.edits.filter((edit) => !idsIn(edit).some((id) => gone.includes(id)));
      return { scenario: carryEdits(before, { ...result, edits }, { indexAfter }), alsoRemoved, takenFrom };
    }
    const [name, index, , mount] = result.path;
    const list = LISTS.find((each) => each === name);
    const item = list && typeof index === 'number' ? lists[list][index] : undefined;
    if (!list || !item) throw result;

    if (typeof mount === 'number' && Array.isArray(item.volumes)) {
      takeFrom(list, item, { volumes: item.volumes.toSpliced(mount, 1) });
    } else {
      lists[list] = lists[list].filter((other) => other !== item);
      alsoRemoved.push(list);
    }
  }
}
