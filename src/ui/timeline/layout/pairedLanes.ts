import type { BeliefLane, ViewKind } from '../../../analysis/types.ts';

const VIEW_ORDER: readonly ViewKind[] = ['pods', 'asow', 'node-status', 'aws', 'kubelet', 'pv'];

/** The lanes of one volume in two runs, side by side. A lane that only one run has is empty in the other. */
export function pairedLanes(
  own: readonly BeliefLane[],
  others: readonly BeliefLane[],
): { lane: BeliefLane; rival: BeliefLane }[] {
  const within = (lanes: readonly BeliefLane[], like: BeliefLane) =>
    lanes.find(({ id }) => id === like.id) ?? { ...like, spans: [] };
  return [...own, ...others.filter(({ id }) => !own.some((lane) => lane.id === id))]
    .toSorted((a, b) => VIEW_ORDER.indexOf(a.view) - VIEW_ORDER.indexOf(b.view))
    .map((lane) => ({ lane: within(own, lane), rival: within(others, lane) }));
}
