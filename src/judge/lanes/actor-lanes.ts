import { PARTIES, type View, type ViewOf } from '../../model/components.ts';
import type { About } from '../../model/events.ts';
import { allNodes } from '../../scenario/inventory.ts';
import { faultClause, FAULTS } from '../../scenario/faults.ts';
import type { FaultWindow } from '../../scenario/types.ts';
import { nameOn } from '../../versions/clouds.ts';
import type { Change, Frame } from '../history/history.ts';
import type { RunRecord } from '../history/run-record.ts';
import { lengthMs, NO_KEYS, stretches, stretchesOnNodes, whenever } from '../history/stretches.ts';
import type { Activity, ActorLane, Disturbance, Interval } from '../types.ts';

/** Operations shorter than this get no bar, since their events show them. */
const SHORTEST_ACTIVITY_MS = 250;

function kubeletLane(node: string): string {
  return `kubelet/${node}`;
}

function faultLanes({ kind, node }: FaultWindow, { scenario, config }: RunRecord): readonly string[] {
  if (FAULTS[kind].strikes === 'cloud') return config.cloud.parties;
  return (node === undefined ? allNodes(scenario).map(({ name }) => name) : [node]).map(kubeletLane);
}

export function laneOf({ actor, node, fault }: About, run: RunRecord): string {
  if (fault) return faultLanes(fault, run)[0] ?? 'user';
  const host = PARTIES.get(actor)?.drawnWith ?? actor;
  return PARTIES.get(host)?.lane?.subtitle === null ? `${host}/${node}` : host;
}

/** Most lanes appear only when something happens on them. */
export function actorLanes({ scenario, config, trace }: RunRecord, used: ReadonlySet<string>): ActorLane[] {
  return [...PARTIES].flatMap(([id, { name: title, lane }]) => {
    if (!lane) return [];
    const lanes = lane.subtitle
      ? [{ id, title, subtitle: lane.subtitle(trace, config) }]
      : allNodes(scenario).map(({ name }) => ({ id: `${id}/${name}`, title, subtitle: name }));
    return lanes.filter(
      (each) => lane.isAlwaysShown || config.cloud.parties.some((party) => party === id) || used.has(each.id),
    );
  });
}

function bar(actor: string, label: string, { fromMs, untilMs }: Interval) {
  return { actor, label, fromMs, untilMs };
}

function outage(actor: string, label: string, interval: Interval): Disturbance {
  return { kind: 'outage', ...bar(actor, label, interval) };
}

function operationsOn(volume: string, frames: readonly Frame[]): Activity[] {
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
    ...rpcs.map((each) => ({ volume, ...bar('attacher', each.key, each) })),
    ...attaches.map((each) => ({ volume, ...bar('controller', each.key, each) })),
    ...mounts.map((each) => ({ volume, ...bar(kubeletLane(each.key), 'mount', each) })),
  ];
}

const SHUTDOWN_BARS = {
  'stopping-pods': 'stops its pods',
  prestop: 'preStop hook',
  'powering-off': 'powers off',
};
const DRAIN_BARS = { draining: 'drain', 'awaiting-detach': 'awaits the detach', terminating: 'terminate' };

function disruptionsOf({ history: { drains, rollouts, shutdowns } }: RunRecord): Activity[] {
  const bars = <Of extends View['of']>(
    lists: ReadonlyMap<string, readonly Change<Of>[]>,
    wordsFor: (view: ViewOf<Of>) => readonly [actor: string, label: string | false | null],
  ) =>
    [...lists.values()]
      .flatMap((changes) => stretches(changes, ({ view }) => [wordsFor(view)[1] || []].flat()))
      .map((each) => ({ volume: null, ...bar(wordsFor(each.first.view)[0], each.key, each) }));
  return [
    ...bars(drains, ({ by, node, step }) => [
      by === 'kubectl' ? 'user' : by,
      step && `${DRAIN_BARS[step]} ${step === 'awaiting-detach' ? 'from ' : ''}${node}`,
    ]),
    ...bars(rollouts, ({ workload, isProgressing }) => ['user', isProgressing && `rollout of ${workload}`]),
    ...bars(shutdowns, ({ node, step }) => [kubeletLane(node), step && SHUTDOWN_BARS[step]]),
  ];
}

/** `known` gives those of a volume, where they are at hand. */
export function activitiesOf(
  run: RunRecord,
  known: (volume: string) => readonly Activity[] | undefined,
): Activity[] {
  return [
    ...[...run.history.frames].flatMap(([volume, frames]) => known(volume) ?? operationsOn(volume, frames)),
    ...disruptionsOf(run),
  ].filter((activity) => lengthMs(activity) >= SHORTEST_ACTIVITY_MS);
}

/** Fault windows and outages as they fell in the run, which an edit may have moved. */
export function disturbancesOf(run: RunRecord): Disturbance[] {
  const { scenario, history } = run;
  const faults = scenario.faults.flatMap((fault, index) => {
    const edges = history.faults.filter(({ view }) => view.index === index);
    return whenever(edges, ({ view }) => view.active).flatMap((each) =>
      faultLanes(fault, run).map((actor): Disturbance => ({
        kind: 'fault',
        ...bar(actor, faultClause(fault, run.config.cloud), each),
      })),
    );
  });
  const controller = whenever(history.controller, ({ view }) => !view.running).map((each) =>
    outage('controller', 'the controller is down', each),
  );
  const attacher = whenever(history.sidecars, ({ view }) => !view.attacherRunning).map((each) =>
    outage('attacher', 'the attacher is down', each),
  );
  const nodes = [...history.hosts].flatMap(([node, changes]) => {
    const sinceFirstBoot = changes.slice(
      Math.max(
        0,
        changes.findIndex(({ view }) => view.state !== 'off'),
      ),
    );
    return stretches(sinceFirstBoot, ({ view }) => (view.state === 'kubeletRunning' ? [] : [view.state])).map(
      ({ key, first, ...interval }) => {
        const off =
          first.event?.route.about.kind === 'terminate-instance'
            ? nameOn(run.config.cloud, 'terminated')
            : 'off';
        const label = key === 'off' ? `${node} is ${off}` : `the kubelet on ${node} is down`;
        return outage(kubeletLane(node), label, interval);
      },
    );
  });
  const partitions = [...history.networks].flatMap(([node, changes]) =>
    whenever(changes, ({ view }) => view.state === 'cutOff').map((each) =>
      outage(kubeletLane(node), `${node} is cut off`, each),
    ),
  );
  return [...faults, ...controller, ...attacher, ...nodes, ...partitions].toSorted(
    (a, b) => a.fromMs - b.fromMs,
  );
}
