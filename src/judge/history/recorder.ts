import { finished, inSteps, type Work } from '../../engine/work.ts';
import { firstStateOf } from '../../model/api-server/claim.ts';
import type { View, ViewOf } from '../../model/components.ts';
import { FREE_SLOT } from '../../model/operation-slot.ts';
import type { Trace, TraceEvent } from '../../model/trace.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import type { Scenario } from '../../scenario/types.ts';
import { keyOf, type Change, type Frame, type History, type NodeFrame } from './history.ts';
import { perOutcome } from './run-record.ts';
import { viewChangesIn, type ViewChange } from './view-changes.ts';

type Writable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

/** One volume on one node. `taken` is its copy in the last frame, unless it has changed since. */
interface PairState {
  readonly volume: VolumeState;
  readonly now: Writable<NodeFrame>;
  taken: NodeFrame | null;
}

interface VolumeState extends Writable<
  Pick<
    Frame,
    'cloud' | 'desired' | 'skipped' | 'slot' | 'claim' | 'phase' | 'pvTerminating' | 'users' | 'pods'
  >
> {
  readonly name: string;
  readonly frames: Frame[];
  readonly pairs: PairState[];
  /** As in the last frame, unless one of them has changed since. */
  nodes: Frame['nodes'] | null;
  isTouched: boolean;
}

interface NodeState {
  object: ViewOf<'node-object'> | undefined;
  host: ViewOf<'host'> | undefined;
  isCutOff: boolean;
  readonly pairs: Map<string, PairState>;
}

const EMPTY_SLOT = { ...FREE_SLOT, backoffMs: 0 };

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: (key: Key) => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create(key)));
  return value;
}

function keep<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  entryOf(lists, key, (): Item[] => []).push(item);
}

function newVolume(name: string): VolumeState {
  const cloud = { state: 'available', attachment: null } as const;
  // prettier-ignore
  return {
    name, cloud, desired: [], skipped: [], slot: EMPTY_SLOT, claim: 'bound', phase: 'Bound', users: [], pods: [],
    pvTerminating: false, frames: [], pairs: [], nodes: null, isTouched: false,
  };
}

function newNode(): NodeState {
  return { object: undefined, host: undefined, isCutOff: false, pairs: new Map() };
}

function newPair(volume: VolumeState, node: string): PairState {
  // prettier-ignore
  const now: NodeFrame = {
    node, asow: null, published: null, inUse: false, nodeState: 'missing', host: 'off', isCutOff: false,
    kubelet: null, kubeletBackoffMs: 0, mount: null, va: null, attacher: null, device: 'absent',
  };
  return { volume, now, taken: null };
}

function readNode({ now, volume: { name } }: PairState, { object: view, host, isCutOff }: NodeState): void {
  const object = view?.object;
  now.published = object?.volumesAttached.find(({ volume }) => volume === name)?.device ?? null;
  now.inUse = object?.volumesInUse.includes(name) ?? false;
  now.nodeState = object ? (object.ready ? 'ready' : 'notReady') : 'missing';
  now.host = host?.state ?? 'off';
  now.isCutOff = isCutOff;
  now.mount = host?.mounts.find(({ volume }) => volume === name) ?? null;
}

function withPod(pods: Frame['pods'], pod: ViewOf<'pod'>): Frame['pods'] {
  if (pod.phase === 'gone') return pods.filter(({ uid }) => uid !== pod.uid);
  const place = pods.findIndex(({ uid }) => uid === pod.uid);
  return place < 0 ? [...pods, pod] : pods.with(place, pod);
}

function take(pair: PairState): NodeFrame {
  return (pair.taken ??= { ...pair.now });
}

/** Replays the views of a trace, and takes a frame of each volume after every event that touches it. */
class Recorder implements History {
  readonly frames = new Map<string, Frame[]>();
  readonly pods = new Map<string, Change<'pod'>[]>();
  readonly hosts = new Map<string, Change<'host'>[]>();
  readonly nodes = new Map<string, Change<'node-object'>[]>();
  readonly instances = new Map<string, Change<'instance'>[]>();
  readonly reconcilers = new Map<string, Change<'reconciler'>[]>();
  readonly networks = new Map<string, Change<'network'>[]>();
  readonly shutdowns = new Map<string, Change<'shutdown'>[]>();
  readonly claims = new Map<string, Change<'claim'>[]>();
  readonly disks = new Map<string, Change<'volume'>[]>();
  readonly owners = new Map<string, Change<'owner'>[]>();
  readonly rollouts = new Map<string, Change<'rollout'>[]>();
  readonly budgets = new Map<string, Change<'budget'>[]>();
  readonly drains = new Map<string, Change<'drain'>[]>();
  readonly evictions = new Map<string, Change<'eviction'>[]>();
  readonly controller: Change<'controller'>[] = [];
  readonly sidecars: Change<'sidecars'>[] = [];
  readonly faults: Change<'fault'>[] = [];
  readonly #volumes = new Map<string, VolumeState>();
  readonly #nodes = new Map<string, NodeState>();
  readonly #touched: VolumeState[] = [];

  constructor(scenario: Scenario) {
    for (const spec of allVolumes(scenario)) {
      const volume = Object.assign(this.#volume(spec.name), firstStateOf(spec));
      if (volume.claim === 'absent') volume.cloud = { state: 'absent', attachment: null };
      this.frames.set(spec.name, volume.frames);
    }
  }

  record(changes: readonly ViewChange[], event: TraceEvent | null): void {
    const atMs = event?.atMs ?? 0;
    for (const change of changes) {
      if (change.isLost) this.#forget(change.view);
      else this.#apply(change, atMs, event);
    }
    for (let state = this.#touched.pop(); state; state = this.#touched.pop()) {
      const { name: volume, cloud, users, pods, desired, skipped, slot, claim, phase, pvTerminating } = state;
      const controllerRunning = this.controller.at(-1)?.view.running ?? false;
      const nodes = (state.nodes ??= state.pairs.map(take));
      // prettier-ignore
      state.frames.push({
        atMs, event, volume, cloud, users, pods, controllerRunning, desired, skipped, slot, claim, phase,
        pvTerminating, nodes,
      });
      state.isTouched = false;
    }
  }

  #apply({ view, volumes }: ViewChange, atMs: number, event: TraceEvent | null): void {
    switch (view.of) {
      case 'volume':
        keep(this.disks, view.volume, { atMs, event, view });
        this.#volume(view.volume).cloud = view.record;
        if (view.record.attachment) this.#pair(view.volume, view.record.attachment.node);
        break;
      case 'pod':
        keep(this.pods, view.uid, { atMs, event, view });
        for (const name of view.volumes) {
          const volume = this.#volume(name);
          volume.users = withPod(volume.users, view);
          volume.pods = volume.users.filter(({ phase }) => phase !== 'failed');
          if (view.node !== null) this.#pair(name, view.node);
        }
        break;
      case 'claim':
        keep(this.claims, view.volume, { atMs, event, view });
        Object.assign(this.#volume(view.volume), {
          claim: view.claim,
          phase: view.phase,
          pvTerminating: view.pvTerminating,
        });
        break;
      case 'desired':
        Object.assign(this.#volume(view.volume), { desired: view.pods, skipped: view.skipped });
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
        this.#changeNode(view, volumes);
        keep(this.nodes, view.node, { atMs, event, view });
        break;
      case 'instance':
        keep(this.instances, view.node, { atMs, event, view });
        break;
      case 'reconciler':
        keep(this.reconcilers, view.volume, { atMs, event, view });
        break;
      case 'host':
        this.#changeNode(view, volumes);
        keep(this.hosts, view.node, { atMs, event, view });
        break;
      case 'controller':
        this.controller.push({ atMs, event, view });
        for (const volume of this.#volumes.values()) this.#touch(volume);
        break;
      case 'fault':
        this.faults.push({ atMs, event, view });
        break;
      case 'va':
        this.#pair(view.volume, view.node).va = view.va;
        break;
      case 'attacher':
        this.#pair(view.volume, view.node).attacher = view;
        break;
      case 'sidecars':
        this.sidecars.push({ atMs, event, view });
        break;
      case 'network':
        this.#changeNetwork(view);
        keep(this.networks, view.node, { atMs, event, view });
        break;
      case 'shutdown':
        keep(this.shutdowns, view.node, { atMs, event, view });
        break;
      case 'owner':
        keep(this.owners, view.workload, { atMs, event, view });
        break;
      case 'rollout':
        keep(this.rollouts, view.workload, { atMs, event, view });
        break;
      case 'budget':
        keep(this.budgets, view.workload, { atMs, event, view });
        break;
      case 'drain':
        keep(this.drains, keyOf(view.by, view.node), { atMs, event, view });
        break;
      case 'eviction':
        keep(this.evictions, keyOf(view.by, view.uid), { atMs, event, view });
        break;
      default:
        break;
    }
  }

  /** For memory that goes with its process. */
  #forget(view: View): void {
    if (view.of === 'desired') Object.assign(this.#volume(view.volume), { desired: [], skipped: [] });
    else if (view.of === 'controller-slot') this.#volume(view.volume).slot = EMPTY_SLOT;
    else if (view.of === 'asow') this.#pair(view.volume, view.node).asow = null;
    else if (view.of === 'kubelet-volume') this.#pair(view.volume, view.node).kubelet = null;
    else if (view.of === 'kubelet-slot') this.#pair(view.volume, view.node).kubeletBackoffMs = 0;
    else if (view.of === 'attacher') this.#pair(view.volume, view.node).attacher = null;
  }

  /** Most changes of a node concern one of its volumes, and the others need no frame. */
  #changeNode(view: ViewOf<'node-object' | 'host'>, volumes: readonly string[] | null): void {
    const node = entryOf(this.#nodes, view.node, newNode);
    const isFirst = !(view.of === 'host' ? node.host : node.object);
    if (view.of === 'host') node.host = view;
    else node.object = view;
    for (const volume of isFirst || !volumes ? node.pairs.keys() : volumes) {
      const pair = node.pairs.get(volume);
      if (pair) readNode(this.#touchPair(pair), node);
    }
  }

  #changeNetwork({ node: name, state }: ViewOf<'network'>): void {
    const node = entryOf(this.#nodes, name, newNode);
    node.isCutOff = state !== 'connected';
    for (const pair of node.pairs.values()) readNode(this.#touchPair(pair), node);
  }

  #volume(name: string): VolumeState {
    return this.#touch(entryOf(this.#volumes, name, newVolume));
  }

  #pair(volume: string, nodeName: string): PairState['now'] {
    const node = entryOf(this.#nodes, nodeName, newNode);
    let pair = node.pairs.get(volume);
    if (!pair) {
      node.pairs.set(volume, (pair = newPair(this.#volume(volume), nodeName)));
      pair.volume.pairs.push(pair);
      readNode(pair, node);
    }
    return this.#touchPair(pair).now;
  }

  #touch(volume: VolumeState): VolumeState {
    if (!volume.isTouched) this.#touched.push(volume);
    volume.isTouched = true;
    return volume;
  }

  #touchPair(pair: PairState): PairState {
    pair.taken = null;
    this.#touch(pair.volume).nodes = null;
    return pair;
  }
}

const viewChangesOf = perOutcome(({ steps }) => viewChangesIn(steps));

export function* recording(scenario: Scenario, trace: Trace): Work<History> {
  const recorder = new Recorder(scenario);
  recorder.record(viewChangesIn(trace.setup), null);
  yield* inSteps(trace.events, (event) => recorder.record(viewChangesOf(event), event));
  return recorder;
}

export function historyOf(scenario: Scenario, trace: Trace): History {
  return finished(recording(scenario, trace));
}
