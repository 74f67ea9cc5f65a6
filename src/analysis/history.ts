import type { VolumeRecord } from '../model/cloud/records.ts';
import type { AsowEntry } from '../model/controller/asow-entry.ts';
import type { Mount } from '../model/node/host.ts';
import { FREE_SLOT, type Slot } from '../model/operation-slot.ts';
import type { Step, Trace, TraceEvent } from '../model/simulate.ts';
import type { View, ViewOf } from '../model/views.ts';
import type { Scenario } from '../scenario/types.ts';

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
  readonly kubelet: ViewOf<'kubelet-volume'> | null;
  readonly kubeletBackoffMs: number;
  readonly mount: Mount | null;
  readonly va: ViewOf<'va'>['va'];
  readonly attacher: ViewOf<'attacher'> | null;
  readonly device: ViewOf<'device'>['state'];
}

/** Everything that anyone believes about one volume. */
export interface Frame extends Since {
  readonly volume: string;
  readonly aws: VolumeRecord;
  /** The Pod objects that name it. */
  readonly pods: readonly ViewOf<'pod'>[];
  readonly controllerRunning: boolean;
  readonly desired: ViewOf<'desired'>['pods'];
  readonly slot: Slot & { readonly backoffMs: number };
  readonly claim: ViewOf<'claim'>['claim'];
  readonly phase: ViewOf<'claim'>['phase'];
  /** The nodes that it has had to do with so far. */
  readonly nodes: readonly NodeFrame[];
}

export type Change<Of extends View['of']> = Since & { readonly view: ViewOf<Of> };

export interface History {
  readonly frames: ReadonlyMap<string, readonly Frame[]>;
  /** By UID. */
  readonly pods: ReadonlyMap<string, readonly Change<'pod'>[]>;
  readonly hosts: ReadonlyMap<string, readonly Change<'host'>[]>;
  readonly controller: readonly Change<'controller'>[];
  readonly sidecars: readonly Change<'sidecars'>[];
  readonly faults: readonly Change<'fault'>[];
}

type PairState = {
  -readonly [Key in 'asow' | 'kubelet' | 'kubeletBackoffMs' | 'device' | 'va' | 'attacher']: NodeFrame[Key];
};

interface VolumeState {
  aws: VolumeRecord;
  desired: Frame['desired'];
  slot: Frame['slot'];
  claim: Frame['claim'];
  phase: Frame['phase'];
  readonly pods: Map<string, ViewOf<'pod'>>;
  readonly pairs: Map<string, PairState>;
}

const EMPTY_SLOT = { ...FREE_SLOT, backoffMs: 0 };

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

type NodeView = ViewOf<'node-object' | 'host'>;

/** Views are shared between runs, and so is this. */
const shares = new WeakMap<NodeView, Map<string, string>>();

/** All that a frame of one volume takes from a node's view, in a form that can be compared. */
function shareOf(view: NodeView, volume: string): string {
  let byVolume = shares.get(view);
  if (!byVolume) shares.set(view, (byVolume = new Map()));
  const isOwn = (item: { readonly volume: string }) => item.volume === volume;
  return entryOf(byVolume, volume, () =>
    JSON.stringify(
      view.of === 'host'
        ? [view.state, view.mounts.find(isOwn)]
        : [
            view.object?.ready,
            view.object?.volumesAttached.find(isOwn),
            view.object?.volumesInUse.includes(volume),
          ],
    ),
  );
}

/** Replays the views of a trace, and takes a frame of each volume after every event that touches it. */
class Recorder implements History {
  readonly frames = new Map<string, Frame[]>();
  readonly pods = new Map<string, Change<'pod'>[]>();
  readonly hosts = new Map<string, Change<'host'>[]>();
  readonly controller: Change<'controller'>[] = [];
  readonly sidecars: Change<'sidecars'>[] = [];
  readonly faults: Change<'fault'>[] = [];
  readonly #volumes = new Map<string, VolumeState>();
  readonly #nodeObjects = new Map<string, ViewOf<'node-object'>>();
  readonly #volumesOnNode = new Map<string, Set<string>>();
  readonly #touched = new Set<string>();

  constructor(scenario: Scenario) {
    for (const { name } of scenario.volumes) this.#volume(name);
  }

  record(steps: readonly Step[], event: TraceEvent | null): void {
    for (const { edge, from } of steps) {
      if (edge?.to.view && edge.to !== from) this.#apply(edge.to.view, { atMs: event?.atMs ?? 0, event });
      else if (!edge && from.view) this.#forget(from.view);
    }
    if (this.#touched.size === 0) return;
    for (const volume of this.#touched) {
      entryOf(this.frames, volume, () => []).push(this.#frame(volume, this.#volume(volume), event));
    }
    this.#touched.clear();
  }

  #apply(view: View, since: Since): void {
    switch (view.of) {
      case 'volume':
        this.#volume(view.volume).aws = view.record;
        if (view.record.attachment) this.#pair(view.volume, view.record.attachment.node);
        break;
      case 'pod':
        entryOf(this.pods, view.uid, () => []).push({ ...since, view });
        for (const volume of view.volumes) {
          if (view.phase === 'gone') this.#volume(volume).pods.delete(view.uid);
          else this.#volume(volume).pods.set(view.uid, view);
          if (view.node !== null) this.#pair(volume, view.node);
        }
        break;
      case 'claim':
        Object.assign(this.#volume(view.volume), { claim: view.claim, phase: view.phase });
        break;
      case 'desired':
        this.#volume(view.volume).desired = view.pods;
        break;
      case 'controller-slot':
        this.#volume(view.volume).slot = view;
        break;
      case 'asow':
        this.#pair(view.volume, view.node).asow = view.entry;
        break;
      case 'kubelet-volume':
        this.#pair(view.volume, view.node).kubelet = view;
        break;
      case 'kubelet-slot':
        this.#pair(view.volume, view.node).kubeletBackoffMs = view.backoffMs;
        break;
      case 'device':
        this.#pair(view.volume, view.node).device = view.state;
        break;
      case 'node-object':
        this.#touchNode(view, this.#nodeObjects.get(view.node));
        this.#nodeObjects.set(view.node, view);
        break;
      case 'host':
        this.#touchNode(view, this.hosts.get(view.node)?.at(-1)?.view);
        entryOf(this.hosts, view.node, () => []).push({ ...since, view });
        break;
      case 'controller':
        this.controller.push({ ...since, view });
        for (const volume of this.#volumes.keys()) this.#touched.add(volume);
        break;
      case 'fault':
        this.faults.push({ ...since, view });
        break;
      case 'va':
        this.#pair(view.volume, view.node).va = view.va;
        break;
      case 'attacher':
        this.#pair(view.volume, view.node).attacher = view;
        break;
      case 'sidecars':
        this.sidecars.push({ ...since, view });
        break;
      case 'node-plugin':
      case 'instance':
        break;
    }
  }

  /** For memory that goes with its process. */
  #forget(view: View): void {
    if (view.of === 'desired') this.#volume(view.volume).desired = [];
    else if (view.of === 'controller-slot') this.#volume(view.volume).slot = EMPTY_SLOT;
    else if (view.of === 'asow') this.#pair(view.volume, view.node).asow = null;
    else if (view.of === 'kubelet-volume') this.#pair(view.volume, view.node).kubelet = null;
    else if (view.of === 'kubelet-slot') this.#pair(view.volume, view.node).kubeletBackoffMs = 0;
    else if (view.of === 'attacher') this.#pair(view.volume, view.node).attacher = null;
  }

  /** Most changes of a node concern one of its volumes, and the others need no frame. */
  #touchNode(view: NodeView, before: NodeView | undefined): void {
    for (const volume of this.#volumesOnNode.get(view.node) ?? []) {
      if (!before || shareOf(view, volume) !== shareOf(before, volume)) this.#touched.add(volume);
    }
  }

  #volume(name: string): VolumeState {
    this.#touched.add(name);
    return entryOf(this.#volumes, name, () => ({
      aws: { state: 'available', attachment: null },
      desired: [],
      slot: EMPTY_SLOT,
      claim: 'bound',
      phase: 'Bound',
      pods: new Map(),
      pairs: new Map(),
    }));
  }

  #pair(volume: string, node: string): PairState {
    return entryOf(this.#volume(volume).pairs, node, () => {
      entryOf(this.#volumesOnNode, node, () => new Set()).add(volume);
      return { asow: null, kubelet: null, kubeletBackoffMs: 0, device: 'absent', va: null, attacher: null };
    });
  }

  #frame(volume: string, state: VolumeState, event: TraceEvent | null): Frame {
    const nodes = [...state.pairs].map(([node, pair]): NodeFrame => {
      const object = this.#nodeObjects.get(node)?.object;
      const host = this.hosts.get(node)?.at(-1)?.view;
      return {
        node,
        ...pair,
        published: object?.volumesAttached.find((mapping) => mapping.volume === volume)?.device ?? null,
        inUse: object?.volumesInUse.includes(volume) ?? false,
        nodeState: object ? (object.ready ? 'ready' : 'notReady') : 'missing',
        host: host?.state ?? 'off',
        mount: host?.mounts.find((mount) => mount.volume === volume) ?? null,
      };
    });
    const { aws, desired, slot, claim, phase } = state;
    const controllerRunning = this.controller.at(-1)?.view.running ?? false;
    const pods = [...state.pods.values()];
    return {
      atMs: event?.atMs ?? 0,
      event,
      volume,
      aws,
      pods,
      controllerRunning,
      desired,
      slot,
      claim,
      phase,
      nodes,
    };
  }
}

export function historyOf(scenario: Scenario, trace: Trace): History {
  const recorder = new Recorder(scenario);
  recorder.record(trace.setup, null);
  for (const event of trace.events) recorder.record(event.steps, event);
  return recorder;
}

export function nodeIn(frame: Frame, node: string | null | undefined): NodeFrame | undefined {
  return frame.nodes.find((each) => each.node === node);
}

/** The last of a list of changes that has happened by the event `index`. */
export function asOf<Moment extends Since>(
  moments: readonly Moment[] | undefined,
  index: number,
): Moment | undefined {
  return moments?.findLast(({ event }) => (event?.index ?? -1) <= index);
}
