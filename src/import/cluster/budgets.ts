import { group } from 'd3-array';
import { LIMITS } from '../../scenario/limits.ts';
import type { Dump } from './dump.ts';
import type { BudgetObject } from './object-types.ts';
import { selects } from '../../cluster/selector.ts';
import type { ClusterPod, ClusterWorkload } from './types.ts';

/** The disruption controller rounds a percentage up, for either field. */
function scaled(amount: number | string, total: number): number {
  return typeof amount === 'number' ? amount : Math.ceil((Number.parseInt(amount) * total) / 100);
}

function mayBeDown({ maxUnavailable, minAvailable }: BudgetObject, expected: number): number | undefined {
  if (maxUnavailable !== undefined) return scaled(maxUnavailable, expected);
  return minAvailable === undefined ? undefined : Math.max(0, expected - scaled(minAvailable, expected));
}

/** How many pods of each workload among `kept` may be down at once. `all` are counted, so that a cut changes no budget. */
export function budgetsOf(
  dump: Dump,
  kept: readonly ClusterPod[],
  all: readonly ClusterPod[],
  drained?: string,
): Map<ClusterWorkload, number> {
  const budgetsIn = group(dump.all('PodDisruptionBudget'), ({ namespace }) => namespace);
  const podsIn = group(all, ({ namespace }) => namespace);
  const allowed = new Map<ClusterWorkload, number>();
  for (const [pod] of group(kept, (each) => each.workload ?? each).values()) {
    if (!pod) continue;
    const { workload, namespace, labels } = pod;
    const [budget, other] = budgetsIn.get(namespace)?.filter((each) => selects(each.selector, labels)) ?? [];
    if (!budget) continue;
    if (!workload) {
      pod.remarks.add('bare-budget');
      continue;
    }
    const selected = (podsIn.get(namespace) ?? []).filter((each) => selects(budget.selector, each.labels));
    const counts = [...group(selected, (each) => each.workload)].map(
      ([own, pods]) => [own, own?.object?.replicas ?? pods.length] as const,
    );
    // A manifest that was written out by kubectl has a status of zeros.
    const expected = budget.expectedPods || counts.reduce((total, [, count]) => total + count, 0);
    const count = other ? 0 : mayBeDown(budget, expected);
    // In the model a pod that runs on a Ready node is Ready, so one that crashes or fails its probe is taken off the budget.
    // One on the drained node is not, since its eviction would then count it twice.
    const unready = selected.filter(
      ({ isUnready, state, isDeleting, node }) =>
        isUnready &&
        state === 'running' &&
        !isDeleting &&
        node !== drained &&
        dump.get('Node', node)?.isReady !== false,
    );
    if (unready.length > 0) workload.remarks.add('unready-pod');
    if (other) workload.remarks.add('two-budgets');
    else if (counts.some(([own, replicas]) => own === workload && replicas < expected))
      workload.remarks.add('shared-budget');
    if (count !== undefined)
      allowed.set(workload, Math.min(Math.max(count - unready.length, 0), LIMITS.pods));
  }
  return allowed;
}
