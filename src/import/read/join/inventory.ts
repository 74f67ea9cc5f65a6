import { group } from 'd3-array';
import { nodeOf, podOf, volumeOf } from '../../cases.ts';
import { isFailedSnapshot, isSetback } from '../../comparable.ts';
import type { Fact, ObservedEvent, ObservedNode, ObservedVolume } from '../../observations.ts';
import type { Names } from '../mention.ts';
import { cloudOfDisk } from '../messages/names.ts';
import { claimIn, type Directory } from './directory.ts';

function distinct(values: readonly (string | null | undefined)[]): string[] {
  return [...new Set(values)].flatMap((value) => value || []);
}

function nodesIn(items: readonly (ObservedEvent | Fact)[]): string[] {
  return distinct(items.flatMap((item) => [nodeOf(item), 'otherNode' in item ? item.otherNode : null]));
}

/** With its namespace, where that is given. */
export function fullClaim(names: Names): string {
  return claimIn(names).filter(Boolean).join('/');
}

/** Sorted by the number of failures, and then by the number of events. */
export function listVolumes(
  records: readonly Names[],
  directory: Directory,
  items: readonly (ObservedEvent | Fact)[],
): ObservedVolume[] {
  const itemsOf = group(items, volumeOf);
  const volumes = [...group(records, (names) => directory.volume(names))].flatMap(([id, written]) => {
    const own = itemsOf.get(id) ?? [];
    if (id === null) return [];
    const all = (field: keyof Names) => distinct(written.map((names) => names[field]));
    const claims = distinct(written.map((names) => names.claim && fullClaim(names)));
    return {
      id,
      diskId: cloudOfDisk(id) ? id : null,
      pvName: all('pv')[0] ?? null,
      names: distinct([id, ...all('pv'), ...all('uniqueName'), ...all('attachment')]),
      claim: claims.find((claim) => claim.includes('/')) ?? claims[0] ?? null,
      nodes: nodesIn(own),
      pods: distinct([...own.map(podOf), ...written.map((names) => directory.pod(names))]),
      eventCount: own.filter((item) => 'index' in item).length,
      troubleCount: own.filter((item) => ('index' in item ? isSetback(item) : isFailedSnapshot(item))).length,
    };
  });
  return volumes.sort((a, b) => b.troubleCount - a.troubleCount || b.eventCount - a.eventCount);
}

export function listNodes(
  records: readonly Names[],
  directory: Directory,
  items: readonly (ObservedEvent | Fact)[],
): ObservedNode[] {
  const namesOf = group(records, (names) => directory.node(names));
  return nodesIn(items).map((id) => ({
    id,
    instanceId: namesOf.get(id)?.find(({ instance }) => instance)?.instance ?? null,
  }));
}
