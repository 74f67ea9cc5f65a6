import { dequal } from 'dequal/lite';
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
export function conditionOf(view: NodeView) {
  return view.of === 'host' ? view.state : view.object?.ready;
}

type Listing = string | { readonly volume: string };

function listsOf(view: NodeView): readonly (readonly Listing[])[] {
  return view.of === 'host'
    ? [view.mounts]
    : [view.object?.volumesAttached ?? [], view.object?.volumesInUse ?? []];
}

/** The volumes about which two views of one node differ in what they list. */
export function relisted(before: NodeView, after: NodeView): string[] {
  const volumes = new Set<string>();
  const addLacking = (view: NodeView, others: ReturnType<typeof listsOf>) =>
    listsOf(view).forEach((list, place) => {
      const other = others[place] ?? [];
      for (const item of list === other ? [] : list)
        if (!other.includes(item) && !other.some((each) => dequal(each, item)))
          volumes.add(typeof item === 'string' ? item : item.volume);
    });
  addLacking(before, listsOf(after));
  addLacking(after, listsOf(before));
  return [...volumes];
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
