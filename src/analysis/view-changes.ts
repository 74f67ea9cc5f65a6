import type { Step } from '../model/simulate.ts';
import type { View, ViewOf } from '../model/views.ts';

type NodeView = ViewOf<'node-object' | 'host'>;

export interface ViewChange {
  readonly view: View;
  /** True if the view is lost, because its actor has gone with its process. */
  readonly isLost: boolean;
  /** For the view of a node, the volumes that the change concerns. Null if it concerns them all. */
  readonly volumes: readonly string[] | null;
}

/** What a node's view says of the node itself, and a line for each thing that it says of a volume. */
function statementsOf(view: NodeView): { own: unknown; lines: Map<string, string> } {
  const items =
    view.of === 'host'
      ? view.mounts
      : [
          ...(view.object?.volumesAttached ?? []),
          ...(view.object?.volumesInUse ?? []).map((volume) => ({ volume })),
        ];
  return {
    own: view.of === 'host' ? view.state : view.object?.ready,
    lines: new Map(items.map((item) => [JSON.stringify(item), item.volume])),
  };
}

/** The volumes about which two views of one node differ in what they list. */
export function relisted(before: NodeView, after: NodeView): string[] {
  const [was, now] = [statementsOf(before).lines, statementsOf(after).lines];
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
  return statementsOf(before).own === statementsOf(after).own ? relisted(before, after) : null;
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
