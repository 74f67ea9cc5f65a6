import type { Analysis, RunEvent } from '../../analysis/types.ts';

interface Ties {
  /** By event id, the volumes of its direct effects. */
  readonly begunBy: ReadonlyMap<string, readonly string[]>;
  /** By node, the volumes that have to do with it at some time in the run. */
  readonly onNode: ReadonlyMap<string, readonly string[]>;
}

const known = new WeakMap<Analysis, Ties>();

function findTies({ events, run }: Analysis): Ties {
  const [begunBy, onNode] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { causeId, volumes } of events) {
    if (causeId !== null && volumes.length > 0)
      begunBy.set(causeId, [...(begunBy.get(causeId) ?? []), ...volumes]);
  }
  for (const [volume, frames] of run.history.frames) {
    for (const { node } of frames.at(-1)?.nodes ?? [])
      onNode.set(node, [...(onNode.get(node) ?? []), volume]);
  }
  return { begunBy, onNode };
}

function tiesOf(analysis: Analysis): Ties {
  const ties = known.get(analysis) ?? findTies(analysis);
  known.set(analysis, ties);
  return ties;
}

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
  const { id, actor, volumes } = event;
  if (volumes.length > 0 || actor === 'user') return volumes;
  const begun = actor === 'controller' ? tiesOf(analysis).begunBy.get(id) : undefined;
  const node = nodeNamedBy(analysis, event);
  return begun ?? (node === undefined ? volumes : volumesOn(analysis, node));
}
