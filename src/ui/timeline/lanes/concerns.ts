import { rememberPer } from '../../../engine/remember.ts';
import type { Analysis, RunEvent } from '../../../judge/types.ts';

interface Ties {
  /** By the index of a controller's event that names no volume, the volumes of its direct effects. */
  readonly begunBy: ReadonlyMap<number, readonly string[]>;
  /** By node, the volumes that have to do with it at some time in the run. */
  readonly onNode: ReadonlyMap<string, readonly string[]>;
}

const tiesOf = rememberPer(({ events, volumes: views }: Analysis): Ties => {
  const [begunBy, onNode] = [new Map<number, string[]>(), new Map<string, string[]>()];
  for (const { index, actor, causeIndex, volumes } of events) {
    if (actor === 'controller' && volumes.length === 0) begunBy.set(index, []);
    else if (causeIndex !== null) begunBy.get(causeIndex)?.push(...volumes);
  }
  for (const { volume, nodes } of views)
    for (const node of nodes) onNode.set(node, [...(onNode.get(node) ?? []), volume]);
  return { begunBy, onNode };
});

export function volumesOn(analysis: Analysis, node: string): readonly string[] {
  return tiesOf(analysis).onNode.get(node) ?? [];
}

/**
 * The volumes that an event belongs with. One that names only a node goes with the volumes that it acts on, or else
 * with all of that node's. What the user does to a node belongs with no volume in particular.
 */
export function volumesConcerned(analysis: Analysis, event: RunEvent): readonly string[] {
  const { index, actor, node, volumes } = event;
  if (volumes.length > 0 || actor === 'user') return volumes;
  const begun = tiesOf(analysis).begunBy.get(index) ?? [];
  return begun.length > 0 || node === undefined ? begun : volumesOn(analysis, node);
}
