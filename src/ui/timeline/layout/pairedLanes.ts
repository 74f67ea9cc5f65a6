import type { ViewKind } from '../../../judge/types.ts';
import type { SpanLane } from '../input.ts';

const VIEW_ORDER: Readonly<Record<ViewKind, number>> = {
  pods: 0,
  asow: 1,
  'node-status': 2,
  'volume-attachment': 3,
  aws: 4,
  kubelet: 5,
  pv: 6,
};

/** The lanes of one volume in two runs, side by side. A lane that only one run has is empty in the other. */
export function pairedLanes(
  own: readonly SpanLane[],
  others: readonly SpanLane[],
): { lane: SpanLane; rival: SpanLane }[] {
  const within = (lanes: readonly SpanLane[], like: SpanLane) =>
    lanes.find(({ id }) => id === like.id) ?? { ...like, spans: [] };
  return [...own, ...others.filter(({ id }) => !own.some((lane) => lane.id === id))]
    .toSorted((a, b) => VIEW_ORDER[a.view] - VIEW_ORDER[b.view])
    .map((lane) => ({ lane: within(own, lane), rival: within(others, lane) }));
}
