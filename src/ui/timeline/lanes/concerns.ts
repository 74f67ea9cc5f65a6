import { rememberPer } from '../../../engine/remember.ts';
import type { Analysis, RunEvent } from '../../../judge/types.ts';

interface Ties {
  /** By the index of a controller's event that names no volume, the volumes of its direct effects. */
  readonly begunBy: ReadonlyMap<number, readonly string[]>;
  /** By node, the volumes that have to do with it at some time in the run. */
  readonly onNode: ReadonlyMap<string, readonly string[]>;
}

const tiesOf = rememberPer(({ events, run }: Analysis): Ties => {
  const [begunBy, onNode] = [new Map<number, string[]>(), new Map<string, string[]>()];
  for (const { index, volumes } of events) {
    const cause = events[run.trace.events[index]?.cause?.index ?? events.length];
    if (cause?.actor === 'controller' && cause.volumes.length === 0 && volumes.length > 0)
      begunBy.set(cause.index, [...(begunBy.get(cause.index) ?? []), ...volumes]);
  }
  for (const [volume, frames] of run.history.frames) {
    for (const { node } of frames.at(-1)?.nodes ?? [])
      onNode.set(node, [...(onNode.get(node) ?? []), volume]);
  }
  return { begunBy, onNode };
});

export function volumesOn(analysis: Analysis, node: string): readonly string[] {
  return tiesOf(analysis).onNode.get(node) ?? [];
}

export function nodeNamedBy({ run }: Analysis, { index }: RunEvent): string | undefined {
  return run.trace.events[index]?.route.about.node;
}

/**
 * The volumes that an event belongs with. One that names only a node goes with the volumes that it acts on, or else
 * with all of that node's. What the user does to a node belongs with no volume in particular.
 */
export function volumesConcerned(analysis: Analysis, event: RunEvent): readonly string[] {
  const { index, actor, volumes } = event;
  if (volumes.length > 0 || actor === 'user') return volumes;
  const begun = tiesOf(analysis).begunBy.get(index);
  const node = nodeNamedBy(analysis, event);
  return begun ?? (node === undefined ? volumes : volumesOn(analysis, node));
}
