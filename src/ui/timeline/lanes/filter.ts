import type { Analysis, RunEvent } from '../../../judge/types.ts';
import type { LaneChoices } from './choices.ts';
import { volumesConcerned, volumesOn } from './concerns.ts';

export interface Filter {
  readonly hasVolume: (volume: string) => boolean;
  readonly hasNode: (node: string | null | undefined) => boolean;
  readonly hasEvent: (event: RunEvent) => boolean;
}

/** A node keeps the volumes that have to do with it. What concerns no volume or node in particular always stays. */
export function filterOf(analysis: Analysis, { volumes, nodes, hiddenActors }: LaneChoices): Filter {
  const onNodes = new Set(nodes.flatMap((node) => volumesOn(analysis, node)));
  const hasNode: Filter['hasNode'] = (node) => nodes.length === 0 || node == null || nodes.includes(node);
  const hasVolume = (volume: string) =>
    (volumes.length === 0 || volumes.includes(volume)) && (nodes.length === 0 || onNodes.has(volume));
  const hasEvent = (event: RunEvent) => {
    if (hiddenActors.includes(event.actor)) return false;
    if (volumes.length + nodes.length === 0) return true;
    const { node } = event;
    if (!hasNode(node)) return false;
    const concerned = volumesConcerned(analysis, event);
    if (concerned.length > 0) return concerned.some(hasVolume);
    return node === undefined || volumes.length === 0 || volumesOn(analysis, node).some(hasVolume);
  };
  return { hasVolume, hasNode, hasEvent };
}
