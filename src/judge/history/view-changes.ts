import type { View, ViewOf } from '../../model/components.ts';
import type { Step } from '../../model/trace.ts';

type NodeView = ViewOf<'node-object' | 'host'>;

export interface ViewChange {
  readonly view: View;
  /** True if the view is lost, because its actor has gone with its process. */
  readonly isLost: boolean;
  /** For the view of a node, the volumes that the change concerns. Null if it concerns them all. */
  readonly volumes: readonly string[] | null;
}

/** What a view says of the node itself. */
function conditionOf(view: NodeView) {
  return view.of === 'host' ? view.state : view.object?.ready;
}

/** A line for each thing that a view says of a volume, with that volume. */
function listingsOf(view: NodeView): Map<string, string> {
  const items =
    view.of === 'host'
      ? view.mounts
      : [
          ...(view.object?.volumesAttached ?? []),
          ...(view.object?.volumesInUse ?? []).map((volume) => ({ volume })),
        ];
  return new Map(items.map((item) => [JSON.stringify(item), item.volume]));
}

/** The volumes about which two views of one node differ in what they list. */
export function relisted(before: NodeView, after: NodeView): string[] {
  const [was, now] = [listingsOf(before), listingsOf(after)];
  return [
    ...new Set(
      [...was, ...now].filter(([line]) => was.has(line) !== now.has(line)).map(([, volume]) => volume),
    ),
  ];
}

function isOfNode(view: View | undefined): view is NodeView {
  return view?.of === 'node-object' || view?.of === 'host';
}

function volumesBetween(before: View | undefined, after: View): string[] | null {
  if (!isOfNode(before) || !isOfNode(after)) return null;
  return conditionOf(before) === conditionOf(after) ? relisted(before, after) : null;
}

export function viewChangesIn(steps: readonly Step[]): ViewChange[] {
  const changes: ViewChange[] = [];
  for (const { edge, from } of steps) {
    const view = edge ? edge.to.view : from.view;
    if (view && edge?.to !== from)
      changes.push({ view, isLost: !edge, volumes: edge && volumesBetween(from.view, view) });
  }
  return changes;
}
