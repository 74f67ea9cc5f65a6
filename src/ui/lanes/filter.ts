import type { Analysis, RunEvent } from '../../analysis/types.ts';
import type { LaneChoices } from './choices.ts';
import { volumesConcerned } from './concerns.ts';

export interface Filter {
  readonly hasVolume: (volume: string) => boolean;
  readonly hasNode: (node: string | null | undefined) => boolean;
  readonly hasEvent: (event: RunEvent) => boolean;
}

/** A node keeps the volumes that have to do with it. What concerns no volume or node in particular always stays. */
export function filterOf(analysis: Analysis, { volumes, nodes, hiddenActors }: LaneChoices): Filter {
  const { run } = analysis;
  const hasNode: Filter['hasNode'] = (node) => nodes.length === 0 || node == null || nodes.includes(node);
  const nodesOf = (volume: string) => run.history.frames.get(volume)?.at(-1)?.nodes ?? [];
  const hasVolume = (volume: string) =>
    (volumes.length === 0 || volumes.includes(volume)) &&
    (nodes.length === 0 || nodesOf(volume).some(({ node }) => hasNode(node)));
  const hasEvent = (event: RunEvent) => {
    if (hiddenActors.includes(event.actor)) return false;
    if (volumes.length + nodes.length === 0) return true;
    const node = run.trace.events[event.index]?.route.about.node;
    if (!hasNode(node)) return false;
    const concerned = volumesConcerned(analysis, event);
    if (concerned.length > 0) return concerned.some(hasVolume);
    const touchesIt = (volume: string) => nodesOf(volume).some((at) => at.node === node);
    return node === undefined || volumes.length === 0 || volumes.some(touchesIt);
  };
  return { hasVolume, hasNode, hasEvent };
}
