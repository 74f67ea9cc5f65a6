import type { About } from '../../model/events.ts';
import { allNodes } from '../../model/world.ts';
import type { FaultWindow } from '../../scenario/types.ts';
import type { Frame } from '../history/history.ts';
import type { RunRecord } from '../history/run-record.ts';
import { lengthMs, NO_KEYS, stretches, stretchesOnNodes, whenever } from '../history/stretches.ts';
import { faultClause } from '../narration/script-stories.ts';
import type { Activity, ActorLane, Disturbance } from '../types.ts';

const GUEST_FAULTS: ReadonlySet<string> = new Set<FaultWindow['kind']>([
  'unmount-fails',
  'device-held',
  'udev-lag',
  'node-plugin-down',
]);
/** Operations shorter than this are told well enough by their events. */
const SHORTEST_ACTIVITY_MS = 250;

function kubeletLane(node: string): string {
  return `kubelet/${node}`;
}

function faultLanes(
  { kind, node }: { readonly kind: string; readonly node?: string },
  { scenario }: RunRecord,
): string[] {
  if (!GUEST_FAULTS.has(kind)) return ['ec2'];
  return (node === undefined ? allNodes(scenario).map(({ name }) => name) : [node]).map(kubeletLane);
}

export function laneOf(about: About, run: RunRecord): string {
  if (about.actor === 'fault') return faultLanes(about, run)[0] ?? 'user';
  if (about.actor === 'provisioner') return 'pv-controller';
  return about.actor === 'kubelet' ? kubeletLane(about.node ?? '') : about.actor;
}

/** The four main lanes are always there. The others appear when something happens on them. */
export function actorLanes({ scenario, config, trace }: RunRecord, used: ReadonlySet<string>): ActorLane[] {
  const handlesNodes = trace.events.some(
    ({ route: { about } }) => about.kind === 'evict' || about.kind === 'force-delete',
  );
  const optional = (lane: ActorLane) => (used.has(lane.id) ? [lane] : []);
  return [
    { id: 'user', title: 'You', subtitle: 'kubectl' },
    { id: 'ec2', title: 'EC2', subtitle: 'cloud API' },
    ...optional({ id: 'driver', title: 'Driver', subtitle: 'EBS CSI controller' }),
    ...optional({ id: 'attacher', title: 'Attacher', subtitle: 'external-attacher' }),
    {
      id: 'controller',
      title: 'Controller',
      subtitle: handlesNodes ? 'attach/detach, nodes' : 'attach/detach',
    },
    ...optional({
      id: 'pv-controller',
      title: 'PV controller',
      subtitle: config.csi ? 'and provisioner' : 'deletes disks',
    }),
    { id: 'api', title: 'API server', subtitle: 'Node, Pod, PV' },
    ...allNodes(scenario).flatMap(({ name }) =>
      optional({ id: kubeletLane(name), title: 'kubelet', subtitle: name }),
    ),
  ];
}

export function activitiesOf(volume: string, frames: readonly Frame[]): Activity[] {
  const attaches = stretches(frames, ({ slot }) =>
    slot.state === 'running' ? [slot.operation ?? ''] : NO_KEYS,
  );
  const mounts = stretchesOnNodes(
    frames,
    ({ kubelet }) => kubelet?.slot.state === 'running' && kubelet.slot.operation === 'mount',
  );
  const rpcs = stretchesOnNodes(
    frames,
    ({ attacher }) => (attacher?.state === 'publish' || attacher?.state === 'unpublish') && attacher.state,
  );
  return [
    ...rpcs.map(({ key, fromMs, untilMs }) => ({ actor: 'attacher', volume, label: key, fromMs, untilMs })),
    ...attaches.map(({ key, fromMs, untilMs }) => ({
      actor: 'controller',
      volume,
      label: key,
      fromMs,
      untilMs,
    })),
    ...mounts.map(({ key, fromMs, untilMs }) => ({
      actor: kubeletLane(key),
      volume,
      label: 'mount',
      fromMs,
      untilMs,
    })),
  ].filter((activity) => lengthMs(activity) >= SHORTEST_ACTIVITY_MS);
}

/** Fault windows and outages as they fell in the run, which an edit may have moved. */
export function disturbancesOf(run: RunRecord): Disturbance[] {
  const { scenario, history } = run;
  const faults = scenario.faults.flatMap((fault, index) => {
    const edges = history.faults.filter(({ view }) => view.index === index);
    return whenever(edges, ({ view }) => view.active).flatMap(({ fromMs, untilMs }) =>
      faultLanes(fault, run).map((actor): Disturbance => ({
        kind: 'fault',
        actor,
        label: faultClause(fault),
        fromMs,
        untilMs,
      })),
    );
  });
  const controller = whenever(history.controller, ({ view }) => !view.running).map(
    ({ fromMs, untilMs }): Disturbance => ({
      kind: 'outage',
      actor: 'controller',
      label: 'the controller is down',
      fromMs,
      untilMs,
    }),
  );
  const attacher = whenever(history.sidecars, ({ view }) => !view.attacherRunning).map(
    ({ fromMs, untilMs }): Disturbance => ({
      kind: 'outage',
      actor: 'attacher',
      label: 'the attacher is down',
      fromMs,
      untilMs,
    }),
  );
  const nodes = [...history.hosts].flatMap(([node, changes]) => {
    const sinceFirstBoot = changes.slice(
      Math.max(
        0,
        changes.findIndex(({ view }) => view.state !== 'off'),
      ),
    );
    return stretches(sinceFirstBoot, ({ view }) => (view.state === 'kubeletRunning' ? [] : [view.state])).map(
      ({ key, first, fromMs, untilMs }): Disturbance => {
        const off = first.event?.route.about.kind === 'terminate-instance' ? 'terminated' : 'off';
        const label = key === 'off' ? `${node} is ${off}` : `the kubelet on ${node} is down`;
        return { kind: 'outage', actor: kubeletLane(node), label, fromMs, untilMs };
      },
    );
  });
  return [...faults, ...controller, ...attacher, ...nodes].toSorted((a, b) => a.fromMs - b.fromMs);
}
