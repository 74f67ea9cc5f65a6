import { bisector } from 'd3-array';
import type { AsowEntry } from '../../model/attach-detach/asow-entry.ts';
import type { View, ViewOf } from '../../model/components.ts';
import type { Mount } from '../../model/kubelet/host.ts';
import type { Slot } from '../../model/operation-slot.ts';
import type { VolumeRecord } from '../../model/providers/records.ts';
import type { TraceEvent } from '../../model/trace.ts';

/** A value from one event until the next change. */
export interface Since {
  readonly atMs: number;
  /** Null for the state of time 0. */
  readonly event: TraceEvent | null;
}

/** One volume on one node, as each party there has it. */
export interface NodeFrame {
  readonly node: string;
  readonly asow: AsowEntry | null;
  /** Its path in the Node's `volumesAttached`. */
  readonly published: string | null;
  readonly inUse: boolean;
  readonly nodeState: 'ready' | 'notReady' | 'missing';
  readonly host: ViewOf<'host'>['state'];
  /** Its kubelet's requests do not reach the API server, or its watches are not back yet. */
  readonly isCutOff: boolean;
  readonly kubelet: ViewOf<'kubelet-volume'> | null;
  readonly kubeletBackoffMs: number;
  readonly mount: Mount | null;
  readonly va: ViewOf<'va'>['va'];
  readonly attacher: ViewOf<'attacher'> | null;
  readonly device: ViewOf<'device'>['state'];
}

/** Everything that anyone believes about one volume. A part that has not changed is the same object as before. */
export interface Frame extends Since {
  readonly volume: string;
  readonly cloud: VolumeRecord;
  /** The Pod objects that name it. */
  readonly users: readonly ViewOf<'pod'>[];
  /** Those of them that want it, which a failed pod does not. */
  readonly pods: readonly ViewOf<'pod'>[];
  readonly controllerRunning: boolean;
  readonly desired: ViewOf<'desired'>['pods'];
  readonly skipped: ViewOf<'desired'>['skipped'];
  readonly slot: Slot & { readonly backoffMs: number };
  readonly claim: ViewOf<'claim'>['claim'];
  readonly phase: ViewOf<'claim'>['phase'];
  readonly pvTerminating: boolean;
  /** The nodes that it has had to do with so far. */
  readonly nodes: readonly NodeFrame[];
}

export type Change<Of extends View['of']> = Since & { readonly view: ViewOf<Of> };

export interface History {
  readonly frames: ReadonlyMap<string, readonly Frame[]>;
  /** By UID. */
  readonly pods: ReadonlyMap<string, readonly Change<'pod'>[]>;
  readonly hosts: ReadonlyMap<string, readonly Change<'host'>[]>;
  readonly nodes: ReadonlyMap<string, readonly Change<'node-object'>[]>;
  readonly instances: ReadonlyMap<string, readonly Change<'instance'>[]>;
  /** By volume. While the controller is down, the last one is out of date. */
  readonly reconcilers: ReadonlyMap<string, readonly Change<'reconciler'>[]>;
  readonly networks: ReadonlyMap<string, readonly Change<'network'>[]>;
  readonly shutdowns: ReadonlyMap<string, readonly Change<'shutdown'>[]>;
  /** By volume. Both lack one to which nothing has happened. */
  readonly claims: ReadonlyMap<string, readonly Change<'claim'>[]>;
  readonly disks: ReadonlyMap<string, readonly Change<'volume'>[]>;
  /** By workload. While the controller is down, the last of `owners` is out of date. */
  readonly owners: ReadonlyMap<string, readonly Change<'owner'>[]>;
  readonly rollouts: ReadonlyMap<string, readonly Change<'rollout'>[]>;
  readonly budgets: ReadonlyMap<string, readonly Change<'budget'>[]>;
  /** By `keyOf` the drainer and the node. */
  readonly drains: ReadonlyMap<string, readonly Change<'drain'>[]>;
  /** By `keyOf` the drainer and the UID. */
  readonly evictions: ReadonlyMap<string, readonly Change<'eviction'>[]>;
  readonly controller: readonly Change<'controller'>[];
  readonly sidecars: readonly Change<'sidecars'>[];
  readonly faults: readonly Change<'fault'>[];
}

export function keyOf(by: ViewOf<'drain'>['by'], name: string): string {
  return `${by} ${name}`;
}

export function isCutOff(node: string, { networks }: History, index = Infinity): boolean {
  return (asOf(networks.get(node), index)?.view.state ?? 'connected') !== 'connected';
}

/** True if its kubelet runs, and can talk to the API server. */
export function isHeard(node: string, history: History, index = Infinity): boolean {
  return (
    asOf(history.hosts.get(node), index)?.view.state === 'kubeletRunning' && !isCutOff(node, history, index)
  );
}

/** The first pod of a name, as it was created. A StatefulSet gives the name to its successors too. */
export function podNamed(name: string | null | undefined, { pods }: History): ViewOf<'pod'> | undefined {
  return [...pods.values()].find(([first]) => first?.view.pod === name)?.[0]?.view;
}

export function nodeIn(frame: Frame, node: string | null | undefined): NodeFrame | undefined {
  for (const each of frame.nodes) if (each.node === node) return each;
  return undefined;
}

/** The index of the event that brought a change, or -1 for what holds from the start. */
export function indexOf({ event }: Since): number {
  return event?.index ?? -1;
}

const byEvent = bisector(indexOf);

/** The changes after one event and before another. */
export function between<Change extends Since>(
  changes: readonly Change[],
  afterIndex: number,
  beforeIndex: number,
): Change[] {
  return changes.slice(byEvent.right(changes, afterIndex), byEvent.left(changes, beforeIndex));
}

/** The last of a list of changes that has happened by the event `index`. */
export function asOf<Change extends Since>(
  changes: readonly Change[] | undefined,
  index: number,
): Change | undefined {
  return changes?.[byEvent.right(changes, index) - 1];
}
