import { group } from 'd3-array';
import type { Directory } from './directory.ts';
import type { Entry, SnapshotEntry } from './entries.ts';

/** The one instance that a waiting pod's attaches fail on is its node. Gives the instances that were joined so. */
export function linkByWaitingPod(
  entries: readonly Entry[],
  snapshots: readonly SnapshotEntry[],
  directory: Directory,
): string[] {
  const failures = group(
    entries.filter(({ kind, medium }) => kind === 'attach-failed' && medium === 'events'),
    ({ names }) => names.pod,
  );
  const joined = new Set(
    [...entries, ...snapshots].flatMap(({ names: { instance } }) =>
      instance ? directory.node({ instance }) : [],
    ),
  );
  return snapshots.flatMap(({ names: { pod, node }, body }) => {
    if (!pod || !node || body?.kind !== 'pod' || !/^(?:Pending|ContainerCreating)$/.test(body.phase))
      return [];
    const [instance, ...others] = new Set(failures.get(pod)?.flatMap(({ names }) => names.instance ?? []));
    if (!instance || others.length > 0) return [];
    if (directory.node({ instance }) !== instance || joined.has(directory.node({ node }))) return [];
    directory.learn({ instance, node });
    return instance;
  });
}
