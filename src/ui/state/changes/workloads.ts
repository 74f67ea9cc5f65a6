import { allPods, workloadOf } from '../../../scenario/inventory.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { carryEdits } from '../../../model/carry/carry-edits.ts';
import { listsOf, withFields, type Place } from './items.ts';
import { reread, type Fields } from '../../../scenario/reread.ts';

/** The name of the pod that an item describes, if it is a pod or creates one. */
export function podNameOf(item: Fields): string | undefined {
  return 'volumes' in item ? String(item.pod ?? item.name) : undefined;
}

/** The workload of the pod that an item describes, if it has an owner. */
export function workloadIn(item: Fields): string | undefined {
  if (item.owner === undefined) return undefined;
  return typeof item.workload === 'string' ? item.workload : podNameOf(item);
}

export function membersOf(scenario: Scenario, workload: string) {
  return allPods(scenario).filter((pod) => workloadOf(pod) === workload);
}

/** A pod that joins a workload takes the owner of its pods. The first keeps its own, or gets one that fits. */
export function withWorkload(scenario: Scenario, place: Place, workload: string | undefined): Scenario {
  if (workload === undefined) return withFields(scenario, place, { workload });
  const isRecreated = scenario.workloads.some(
    ({ name, strategy }) => name === workload && strategy === 'Recreate',
  );
  const owner =
    membersOf(scenario, workload)[0]?.owner ??
    listsOf(scenario)[place.list][place.index]?.owner ??
    (isRecreated ? 'deployment' : 'statefulset');
  return withFields(scenario, place, { workload, owner });
}

/** The pods of a workload have one owner, so they change together. A pod that is left with none leaves its workload. */
export function withOwner(scenario: Scenario, place: Place, owner: string | undefined): Scenario {
  if (owner === undefined) return withFields(scenario, place, { owner, workload: undefined });
  const lists = listsOf(scenario);
  const pod = lists[place.list][place.index] ?? {};
  const isChanged = (item: Fields) =>
    item === pod || (workloadIn(pod) !== undefined && workloadIn(item) === workloadIn(pod));
  const changed = (item: Fields) => (isChanged(item) ? { ...item, owner } : item);
  return carryEdits(
    scenario,
    reread(scenario, { pods: lists.pods.map(changed), actions: lists.actions.map(changed) }),
  );
}
