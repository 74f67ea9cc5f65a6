import { rollup } from 'd3-array';
import { PROVIDERS } from '../../model/providers/clouds.ts';
import type { Dump } from './dump.ts';
import type { Remark } from './remarks.ts';
import type { ClusterNode, ClusterPod, ClusterVolume } from './types.ts';
import { nodesOfVolume } from './volume-state.ts';

/** The last families on Xen. All since are built on Nitro, and so is `i3.metal`. */
const XEN = /^(?:t[12]|m[1-4]|c[134]|cc2|cr1|r[34]|i[23]|d2|h1|hs1|x1e?|p[23]|g2|g3s?|f1)\.(?!metal)/;
/** An assumed node is filled no further, so that it has room for those of a node that is drained. */
const VOLUMES_PER_ASSUMED_NODE = 12;

function nodeFrom(
  dump: Dump,
  name: string,
  volumes: readonly ClusterVolume[],
  usesCsi: boolean,
): ClusterNode {
  const [object, csiNode] = [dump.get('Node', name), dump.get('CSINode', name)];
  const attachLimit = csiNode?.attachLimit ?? object?.attachLimit;
  const zone = object?.zone ?? volumes.find(({ zones }) => zones.length === 1)?.zones[0];
  const isWanted = volumes.some(({ pods }) => pods.some((pod) => pod.node === name && !pod.isDeleting));
  // The input may have only some of the Nodes, so a missing one is gone only if nothing shows it to be alive.
  const isGone = !object && !csiNode && !isWanted && volumes.length > 0 && dump.has('Node');
  const isRefused = volumes.some(({ attachments }) =>
    attachments.some((each) => each.node === name && each.attachError === 'no-driver'),
  );
  const remarks: (Remark | false)[] = [
    !object && (isGone ? 'node-gone' : 'node-unseen'),
    zone === undefined && 'zone-unknown',
    object?.instanceType === undefined && 'type-unknown',
    attachLimit === undefined && 'limit-unknown',
    object?.isReserved === true && 'node-reserved',
  ];
  const state = isGone ? 'gone' : object?.isReady === false ? 'not-ready' : 'ready';
  return {
    name,
    namespace: '',
    remarks: new Set(remarks.filter((remark) => remark !== false)),
    object,
    zone,
    hypervisor: XEN.test(object?.instanceType ?? '') ? 'xen' : 'nitro',
    attachLimit,
    state,
    hasDriver:
      usesCsi && state === 'ready' ? (csiNode?.hasDriver ?? (isRefused ? false : undefined)) : undefined,
    volumes: new Set(volumes),
  };
}

export function limitOf({ name, attachLimit, hypervisor }: ClusterNode): number {
  return PROVIDERS.aws.attachLimit({ name, attachLimit, hypervisor, mountedDetach: 'stays-busy' });
}

/** Its Node also lists the disks of claims that the input lacks. */
export function usedSlots({ volumes, object }: ClusterNode): number {
  const known = [...volumes];
  const listed = object?.volumesAttached.length ?? 0;
  if (known.some(({ disk }) => disk === undefined)) return Math.max(known.length, listed);
  return new Set([...known.map(({ disk }) => disk), ...(object?.volumesAttached ?? [])]).size;
}

export function freeSlots(node: ClusterNode): number {
  return limitOf(node) - usedSlots(node);
}

/** It is not meant for pods with volumes, as a control-plane or a Fargate node is not. */
export function isSetApart({ object, hasDriver, volumes }: ClusterNode): boolean {
  return volumes.size === 0 && (object?.isReserved === true || hasDriver === false);
}

export function takesPods(node: ClusterNode): boolean {
  const { isCordoned, isOutOfService } = node.object ?? {};
  return node.state === 'ready' && !isCordoned && !isOutOfService && !isSetApart(node);
}

/** Without Node objects, each zone that the volumes need gets enough nodes for its pods and for one drain. */
function assumedNodes(named: readonly ClusterNode[], unplaced: readonly ClusterPod[]): ClusterNode[] {
  const volumes = new Set(unplaced.flatMap((pod) => pod.volumes));
  const present = rollup(
    named,
    ({ length }) => length,
    ({ zone }) => zone,
  );
  const zones = new Set([...present.keys(), ...[...volumes].flatMap((volume) => volume.zones)]);
  if (zones.size === 0) zones.add(undefined);
  const share = Math.ceil(volumes.size / zones.size / VOLUMES_PER_ASSUMED_NODE) + 1;
  const wanted = Math.max(share, zones.size === 1 && named.length === 0 ? 3 : 2);
  const added = [...zones].flatMap((zone) =>
    Array.from({ length: wanted - (present.get(zone) ?? 0) }, () => zone),
  );
  return added.map((zone, index) => ({
    name: `assumed-${index + 1}`,
    namespace: '',
    isMadeUp: true,
    remarks: new Set(['nodes-made-up']),
    zone,
    hypervisor: 'nitro',
    state: 'ready',
    volumes: new Set(),
  }));
}

/** The Nodes of the input, those that other objects name, and assumed ones if it has no Node at all. */
export function nodesOf(
  dump: Dump,
  volumes: readonly ClusterVolume[],
  unplaced: readonly ClusterPod[],
  usesCsi: boolean,
): Map<string, ClusterNode> {
  const held = rollup(
    volumes.flatMap((volume) => nodesOfVolume(volume).map((node) => ({ node, volume }))),
    (entries) => entries.map(({ volume }) => volume),
    ({ node }) => node,
  );
  const listed = dump.has('Node') ? dump.all('Node') : dump.all('CSINode');
  const names = new Set([...listed.map(({ name }) => name), ...held.keys()]);
  const named = [...names].map((name) => nodeFrom(dump, name, held.get(name) ?? [], usesCsi));
  const assumed = listed.length > 0 ? [] : assumedNodes(named, unplaced);
  return new Map([...assumed, ...named].map((node) => [node.name, node]));
}
