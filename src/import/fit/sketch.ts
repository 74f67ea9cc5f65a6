import type { EventKind } from '../../model/log/meanings.ts';
import type { Command } from '../../scenario/actions.ts';
import { byHandOn } from '../../scenario/by-hand.ts';
import { EC2_CALLS } from '../../scenario/names.ts';
import { TIMINGS } from '../../scenario/timings.ts';
import type { Action, FaultWindow, Scenario } from '../../scenario/types.ts';
import type { CloudTraits } from '../../versions/clouds.ts';
import { cloudOf, type VersionChoice } from '../../versions/profiles.ts';
import { firstMs, meansHeld, type Comparable } from '../comparable.ts';
import type { ObservedEvent } from '../observations.ts';

const VOLUME = 'data';
const MOST_NODES = 6;
/** Silences beyond this are shortened: the model has nothing to do in them but retry. */
const LONGEST_GAP_MS = 20 * 60_000;
const LEAD_IN_MS = 2000;
const THROTTLE_MS = { before: 200, after: 1000 };
/** From a pod's deletion to its new node, when the logs show only the end of that. */
const HANDOVER_MS = 15_000;

/** Events that show a pod leaving, and how long before each the pod was deleted in an ordinary run. */
const LEAVING: Readonly<Partial<Record<EventKind, number>>> = {
  'pod-deleted': 0,
  'unmount-started': 4000,
  'unmount-succeeded': 4200,
  'unmount-failed': 4200,
  'device-unmounted': 4400,
  'detach-started': 8000,
  'detach-failed': 9000,
  'detach-succeeded': 12_000,
  'force-detach': TIMINGS.maxWaitForUnmount.defaultMs,
};

/** The same for a pod that arrives. */
const ARRIVING: Readonly<Partial<Record<EventKind, number>>> = {
  'pod-scheduled': 0,
  'pod-seen': 0,
  'verify-attached-started': 100,
  'verify-attached-failed': 100,
  'attach-wanted': 100,
  'attach-started': 100,
  'multi-attach-blocked': 100,
  'attach-failed': 400,
  'attach-succeeded': 4000,
  'mount-succeeded': 18_000,
  'mount-failed': 120_000,
};

type Outage = 'stop-kubelet' | 'start-kubelet' | 'stop-instance' | 'terminate-instance' | 'delete-node';

/** The action behind each event of a node, and how long before the event it is taken. */
const OUTAGES: Readonly<Partial<Record<EventKind, readonly [Outage, leadMs: number]>>> = {
  'node-not-ready': ['stop-kubelet', 40_000],
  'kubelet-stopped': ['stop-kubelet', 0],
  'kubelet-started': ['start-kubelet', 0],
  'instance-stopped': ['stop-instance', TIMINGS.instanceStop.defaultMs],
  'instance-terminated': ['terminate-instance', TIMINGS.instanceTerminate.defaultMs],
  'node-deleted': ['delete-node', 0],
};

const RECLAIMING: readonly EventKind[] = [
  'claim-released',
  'delete-started',
  'delete-failed',
  'delete-succeeded',
];

export function isHeldElsewhere({ kind, error }: Comparable): boolean {
  return kind === 'multi-attach-blocked' || (kind === 'attach-failed' && meansHeld(error));
}

/** Writes down, in neutral names, what people and machines must have done for the events to come about. */
class Sketch {
  readonly nodes = new Map<string | null, string>();
  readonly pods: { name: string; node: string; volumes: string[] }[] = [];
  readonly actions: Action[] = [];
  readonly faults: FaultWindow[] = [];
  /** By node, the pod that wants the volume there. */
  readonly #wanting = new Map<string, string>();
  readonly #done = new Set<string>();
  #podCount = 0;

  node(id: string | null): string {
    const place = Math.min(this.nodes.size, MOST_NODES - 1);
    const name = this.nodes.get(id) ?? `node-${String.fromCharCode('a'.charCodeAt(0) + place)}`;
    this.nodes.set(id, name);
    return name;
  }

  /** The volume is on `node` behind Kubernetes' back, until `untilMs` if ever it is freed. */
  holdOn(node: string, untilMs: number | undefined, cloud: CloudTraits): void {
    const byHand = byHandOn(cloud);
    this.actions.push({ ...byHand.attach(VOLUME, node), atMs: -HANDOVER_MS });
    if (untilMs !== undefined) this.actions.push({ ...byHand.detach(VOLUME), atMs: Math.max(untilMs, 0) });
  }

  startWithPodOn(node: string): void {
    this.pods.push({ name: this.#newPod(node), node, volumes: [VOLUME] });
  }

  follow(event: ObservedEvent, atMs: number): void {
    const { kind, state } = event;
    const [leaving, arriving, outage] = [LEAVING[kind], ARRIVING[kind], OUTAGES[kind]];
    const here = () =>
      event.node === null ? ([...this.#wanting.keys()].at(-1) ?? this.node(null)) : this.node(event.node);
    // An eviction from a silent node only marks the pod.
    if (leaving !== undefined && state !== 'tainted')
      this.#leave(event.node === null ? [...this.#wanting.keys()][0] : here(), atMs - leaving);
    if (arriving !== undefined) this.#arrive(event, here(), atMs - arriving);
    // The guard names no pod once the old one is gone.
    if (
      kind === 'multi-attach-blocked' &&
      event.otherPod === null &&
      this.#isSilent([...this.#wanting.keys()][0])
    )
      this.#leave([...this.#wanting.keys()][0], atMs - 200);
    if (outage && (kind !== 'kubelet-started' || this.#isSilent(here())))
      this.#once({ do: outage[0], node: here() }, atMs - outage[1]);
    if (kind === 'force-detach')
      this.#once({ do: 'stop-kubelet', node: here() }, atMs - (leaving ?? 0) - 1000);
    if (kind === 'attach-succeeded')
      for (const node of this.#wanting.keys()) if (node !== here()) this.#leave(node, atMs - HANDOVER_MS);
    if (RECLAIMING.includes(kind) || (kind === 'pv-phase' && (state === 'Released' || state === 'Failed')))
      this.#once({ do: 'delete-claim', volume: VOLUME }, atMs - 100);
    if (kind === 'controller-started') {
      this.#once({ do: 'stop-controller' }, atMs - HANDOVER_MS);
      this.#once({ do: 'start-controller' }, atMs);
    }
    if (kind === 'throttled' || event.error === 'RequestLimitExceeded') {
      const call = EC2_CALLS.find((name) => name === event.call);
      const window = { fromMs: atMs - THROTTLE_MS.before, untilMs: atMs + event.spanMs + THROTTLE_MS.after };
      this.faults.push({ kind: 'throttle', ...(call && { call }), ...window });
    }
  }

  #isSilent(node: string | undefined): boolean {
    return this.actions.some((action) => action.do === 'stop-kubelet' && action.node === node);
  }

  #newPod(node: string): string {
    const pod = `web-${this.#podCount++}`;
    this.#wanting.set(node, pod);
    return pod;
  }

  #arrive({ node: named, kind }: Comparable, here: string, atMs: number): void {
    // An attach that names no node is not for the node that has the volume from the start.
    const node =
      named === null && kind !== 'mount-succeeded' && this.#wanting.get(here) === this.pods[0]?.name
        ? this.node(null)
        : here;
    if (!this.#wanting.has(node))
      this.actions.push({ do: 'create-pod', pod: this.#newPod(node), node, volumes: [VOLUME], atMs });
  }

  #leave(node: string | undefined, atMs: number): void {
    const pod = this.#wanting.get(node ?? '');
    if (node === undefined || pod === undefined) return;
    this.#wanting.delete(node);
    // A pod on a silent node goes only by force.
    const force = this.#isSilent(node);
    const bornMs =
      this.actions.find((action) => action.do === 'create-pod' && action.pod === pod)?.atMs ?? -Infinity;
    this.actions.push({ do: 'delete-pod', pod, force, atMs: Math.max(atMs, bornMs) });
  }

  #once(command: Command, atMs: number): void {
    const key = JSON.stringify(command);
    if (!this.#done.has(key)) this.actions.push({ ...command, atMs });
    this.#done.add(key);
  }
}

/** The node that has the volume when the logs begin: undefined if none has, null if it is not named. */
function firstHolder(events: readonly Comparable[]): string | null | undefined {
  const attached = events.findIndex(({ kind }) => kind === 'attach-succeeded');
  const before = attached < 0 ? events : events.slice(0, attached);
  const leaving = before.filter(({ kind }) => kind in LEAVING || kind === 'delete-failed');
  const refused = before.find(isHeldElsewhere);
  if (leaving.length === 0 && !refused) return undefined;
  const silent = before.find(({ kind }) => kind in OUTAGES);
  const other = refused?.otherNode === refused?.node ? null : refused?.otherNode;
  return leaving.find(({ node }) => node !== null)?.node ?? other ?? silent?.node ?? null;
}

/** An operation that times out in the logs is one that the cloud is slow to finish. */
function slowOperations(events: readonly Comparable[], timesMs: readonly number[]): FaultWindow[] {
  return (['attach', 'detach'] as const).flatMap((operation) => {
    const first = (kind: string) => events.findIndex((event) => event.kind === `${operation}-${kind}`);
    const failed = events.findIndex(
      ({ kind, error }) =>
        kind === `${operation}-failed` &&
        /^(?:timeout|deadline-exceeded|va-timeout|wait-timeout|still-attaching)$/.test(error ?? ''),
    );
    if (failed < 0) return [];
    const fromMs = timesMs[first('started')] ?? (timesMs[failed] ?? 0) - HANDOVER_MS;
    const takesMs = Math.max((timesMs[first('succeeded')] ?? fromMs + LONGEST_GAP_MS) - fromMs, HANDOVER_MS);
    return {
      kind: 'slow-cloud',
      operation,
      takesMs,
      fromMs: fromMs - HANDOVER_MS,
      untilMs: fromMs + takesMs,
    };
  });
}

/**
 * A scenario that does what the events show, for logs that no library bug accounts for. Logs seldom tell what keeps
 * a volume on another node: `heldBy` says whether to assume a pod, or an attachment that Kubernetes does not know of.
 */
export function sketchScenario(
  events: readonly ObservedEvent[],
  choice: VersionChoice,
  heldBy: 'pod' | 'outsider',
): Scenario {
  const cloud = cloudOf(choice);
  let clockMs = 0;
  const timesMs = events.map((event, index) =>
    Math.round((clockMs += Math.min(firstMs(event) - firstMs(events[index - 1] ?? event), LONGEST_GAP_MS))),
  );
  const sketch = new Sketch();
  const holder = firstHolder(events);
  if (holder !== undefined) {
    const node = sketch.node(holder ?? 'a node that is not named');
    // CloudTrail shows only that an attach was accepted.
    const accepted = events.some(
      ({ kind, component }) => kind === (component === 'ec2' ? 'attach-started' : 'attach-succeeded'),
    );
    if (heldBy === 'pod') sketch.startWithPodOn(node);
    else
      sketch.holdOn(
        node,
        accepted ? (timesMs[events.findLastIndex(isHeldElsewhere)] ?? 0) : undefined,
        cloud,
      );
  }
  events.forEach((event, index) => sketch.follow(event, timesMs[index] ?? 0));
  sketch.faults.push(...slowOperations(events, timesMs));
  if (sketch.nodes.size === 0) sketch.node(null);

  const { pods, actions } = sketch;
  const faults = sketch.faults.filter(({ kind }) => !cloud.lacks.includes(kind));
  const startMs = Math.min(0, ...actions.map(({ atMs }) => atMs), ...faults.map(({ fromMs }) => fromMs));
  const at = (ms: number) => ms - startMs + LEAD_IN_MS;
  return {
    version: 1,
    ...choice,
    switches: {},
    seed: 1,
    timings: {},
    nodes: [...new Set(sketch.nodes.values())].map((name) => ({
      name,
      hypervisor: 'xen',
      mountedDetach: 'stays-busy',
    })),
    volumes: [{ name: VOLUME, reclaimPolicy: 'Delete' }],
    pods,
    actions: actions.map((action) => ({ ...action, atMs: at(action.atMs) })).sort((a, b) => a.atMs - b.atMs),
    workloads: [],
    faults: faults.map((fault) => ({ ...fault, fromMs: at(fault.fromMs), untilMs: at(fault.untilMs ?? 0) })),
    edits: [],
  };
}
