import { sharedEvents } from '../../engine/trace.ts';
import { finished, inSteps, type Work } from '../../engine/work.ts';
import type { View, ViewOf } from '../../model/components.ts';
import type { Trace, TraceEvent } from '../../model/trace.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import type { Scenario } from '../../scenario/types.ts';
import { between, isCutOff, keyOf, type Frame, type History, type Since } from './history.ts';
import { perOutcome, type RunRecord } from './run-record.ts';
import {
  EMPTY_SLOT,
  newPair,
  readNode,
  takeFrame,
  volumeAfter,
  type NodeState,
  type PairState,
  type VolumeState,
} from './states.ts';
import { viewChangesIn, type ViewChange } from './view-changes.ts';

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: (key: Key) => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create(key)));
  return value;
}

function keep<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  entryOf(lists, key, (): Item[] => []).push(item);
}

function withPod(pods: Frame['pods'], pod: ViewOf<'pod'>): Frame['pods'] {
  if (pod.phase === 'gone') return pods.filter(({ uid }) => uid !== pod.uid);
  const place = pods.findIndex(({ uid }) => uid === pod.uid);
  return place < 0 ? [...pods, pod] : pods.with(place, pod);
}

/** A copy of what a history holds of the start and of its first `count` events, to go on from. */
function upTo(count: number, earlier: History | undefined) {
  const list = <Each extends Since>(changes: readonly Each[] = []) => between(changes, -Infinity, count);
  const keyed = <Each extends Since>(lists: ReadonlyMap<string, readonly Each[]> | undefined) =>
    new Map(
      Array.from(lists ?? [], ([key, changes]) => [key, list(changes)] as const).filter(
        ([, kept]) => kept.length > 0,
      ),
    );
  return {
    frames: keyed(earlier?.frames),
    pods: keyed(earlier?.pods),
    hosts: keyed(earlier?.hosts),
    nodes: keyed(earlier?.nodes),
    instances: keyed(earlier?.instances),
    reconcilers: keyed(earlier?.reconcilers),
    networks: keyed(earlier?.networks),
    shutdowns: keyed(earlier?.shutdowns),
    claims: keyed(earlier?.claims),
    disks: keyed(earlier?.disks),
    owners: keyed(earlier?.owners),
    rollouts: keyed(earlier?.rollouts),
    budgets: keyed(earlier?.budgets),
    drains: keyed(earlier?.drains),
    evictions: keyed(earlier?.evictions),
    controller: list(earlier?.controller),
    sidecars: list(earlier?.sidecars),
    faults: list(earlier?.faults),
  };
}

/** Replays the views of a trace, and takes a frame of each volume after every event that touches it. */
class Recorder {
  readonly history: ReturnType<typeof upTo>;
  readonly #volumes = new Map<string, VolumeState>();
  readonly #nodes = new Map<string, NodeState>();
  readonly #touched: VolumeState[] = [];

  constructor(scenario: Scenario, soFar: ReturnType<typeof upTo>) {
    this.history = soFar;
    for (const spec of allVolumes(scenario)) {
      const volume = volumeAfter(
        entryOf(soFar.frames, spec.name, () => []),
        spec,
      );
      this.#volumes.set(spec.name, volume);
      if (volume.frames.length === 0) this.#touch(volume);
      for (const pair of volume.pairs) this.#node(pair.now.node).pairs.set(spec.name, pair);
    }
  }

  record(changes: readonly ViewChange[], event: TraceEvent | null): void {
    const atMs = event?.atMs ?? 0;
    for (const change of changes) {
      if (change.isLost) this.#forget(change.view);
      else this.#apply(change, atMs, event);
    }
    for (let state = this.#touched.pop(); state; state = this.#touched.pop())
      takeFrame(state, atMs, event, this.history.controller.at(-1)?.view.running ?? false);
  }

  #apply({ view, volumes }: ViewChange, atMs: number, event: TraceEvent | null): void {
    const { history } = this;
    switch (view.of) {
      case 'volume':
        keep(history.disks, view.volume, { atMs, event, view });
        this.#volume(view.volume).cloud = view.record;
        if (view.record.attachment) this.#pair(view.volume, view.record.attachment.node);
        break;
      case 'pod':
        keep(history.pods, view.uid, { atMs, event, view });
        for (const name of view.volumes) {
          const volume = this.#volume(name);
          volume.users = withPod(volume.users, view);
          volume.pods = volume.users.filter(({ phase }) => phase !== 'failed');
          if (view.node !== null) this.#pair(name, view.node);
        }
        break;
      case 'claim':
        keep(history.claims, view.volume, { atMs, event, view });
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
        keep(history.nodes, view.node, { atMs, event, view });
        break;
      case 'instance':
        keep(history.instances, view.node, { atMs, event, view });
        break;
      case 'reconciler':
        keep(history.reconcilers, view.volume, { atMs, event, view });
        break;
      case 'host':
        this.#changeNode(view, volumes);
        keep(history.hosts, view.node, { atMs, event, view });
        break;
      case 'controller':
        history.controller.push({ atMs, event, view });
        for (const volume of this.#volumes.values()) this.#touch(volume);
        break;
      case 'fault':
        history.faults.push({ atMs, event, view });
        break;
      case 'va':
        this.#pair(view.volume, view.node).va = view.va;
        break;
      case 'attacher':
        this.#pair(view.volume, view.node).attacher = view;
        break;
      case 'sidecars':
        history.sidecars.push({ atMs, event, view });
        break;
      case 'network':
        this.#changeNetwork(view);
        keep(history.networks, view.node, { atMs, event, view });
        break;
      case 'shutdown':
        keep(history.shutdowns, view.node, { atMs, event, view });
        break;
      case 'owner':
        keep(history.owners, view.workload, { atMs, event, view });
        break;
      case 'rollout':
        keep(history.rollouts, view.workload, { atMs, event, view });
        break;
      case 'budget':
        keep(history.budgets, view.workload, { atMs, event, view });
        break;
      case 'drain':
        keep(history.drains, keyOf(view.by, view.node), { atMs, event, view });
        break;
      case 'eviction':
        keep(history.evictions, keyOf(view.by, view.uid), { atMs, event, view });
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
    const node = this.#node(view.node);
    const isFirst = !(view.of === 'host' ? node.host : node.object);
    if (view.of === 'host') node.host = view;
    else node.object = view;
    for (const volume of isFirst || !volumes ? node.pairs.keys() : volumes) {
      const pair = node.pairs.get(volume);
      if (pair) readNode(this.#touchPair(pair), node);
    }
  }

  #changeNetwork({ node: name, state }: ViewOf<'network'>): void {
    const node = this.#node(name);
    node.isCutOff = state !== 'connected';
    for (const pair of node.pairs.values()) readNode(this.#touchPair(pair), node);
  }

  #volume(name: string): VolumeState {
    const volume = this.#volumes.get(name);
    if (!volume) throw new Error(`The scenario has no volume called ${name}`);
    return this.#touch(volume);
  }

  #node(name: string): NodeState {
    return entryOf(this.#nodes, name, this.#nodeSoFar);
  }

  readonly #nodeSoFar = (name: string): NodeState => ({
    object: this.history.nodes.get(name)?.at(-1)?.view,
    host: this.history.hosts.get(name)?.at(-1)?.view,
    isCutOff: isCutOff(name, this.history),
    pairs: new Map(),
  });

  #pair(volume: string, nodeName: string): PairState['now'] {
    const node = this.#node(nodeName);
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

/** With an earlier run that this one was resumed from, it reads only the events that the two do not share. */
export function* recording(scenario: Scenario, trace: Trace, earlier?: RunRecord): Work<History> {
  const shared = earlier ? sharedEvents(trace, earlier.trace) : 0;
  const recorder = new Recorder(scenario, upTo(shared, shared > 0 ? earlier?.history : undefined));
  if (shared === 0) recorder.record(viewChangesIn(trace.setup), null);
  yield* inSteps(trace.events.slice(shared), (event) => recorder.record(viewChangesOf(event), event));
  return recorder.history;
}

export function historyOf(scenario: Scenario, trace: Trace): History {
  return finished(recording(scenario, trace));
}
