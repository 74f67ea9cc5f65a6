import type { TimelineInput } from '../input.ts';

/** From when a node's kubelet waits in vain for a volume; never, if its pod starts in the end. */
export function stuckFromMs({ findings }: TimelineInput, volume: string, node: string | undefined): number {
  const stuck = findings.find(
    (each) => each.kind === 'pod-stuck' && each.volume === volume && each.node === node,
  );
  return stuck?.fromMs ?? Infinity;
}
