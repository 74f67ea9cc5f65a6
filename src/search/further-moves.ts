import type { RunRecord } from '../judge/history/run-record.ts';
import { nodeZoneOf } from '../judge/history/zone-of.ts';
import type { About } from '../model/events.ts';
import { isInCloud } from '../model/providers/vocabulary.ts';
import type { TraceEvent } from '../model/trace.ts';
import type { Command, Verb } from '../scenario/actions.ts';
import { byHandOn } from '../scenario/by-hand.ts';
import { allNodes, allPods, allVolumes, workloadOf } from '../scenario/inventory.ts';
import { BOUNDS } from './bounds.ts';
import { landingsAmong } from './gaps.ts';
import { DISRUPTIONS, FURTHER_FAULTS, type Move, type SearchFault, type WindowEffect } from './moves.ts';

type Further = (typeof FURTHER_FAULTS)[number] | (typeof DISRUPTIONS)[number];
type Family = (events: readonly TraceEvent[], run: RunRecord) => Move[];

/** The gaps between the events that concern one thing. */
function landingsOf(events: readonly TraceEvent[], concerns: (about: About) => boolean): number[] {
  return landingsAmong(events.filter(({ route }) => concerns(route.about)));
}

/** Windows that open as each event is set off, since some faults are read when work starts and not when it ends. */
function windows(effectsOn: (about: About) => WindowEffect[]): Family {
  return (events) =>
    events.flatMap(({ route, cause }) =>
      effectsOn(route.about).flatMap((effect) =>
        BOUNDS.windowsMs.map((lastsMs): Move => ({
          kind: 'window',
          effect,
          atMs: Math.max(0, (cause?.atMs ?? 0) - 1),
          lastsMs,
        })),
      ),
    );
}

function barredCalls(kind: 'denied' | 'unreachable'): Family {
  return windows(({ actor, call, volume }) =>
    isInCloud(actor) && call && volume ? [{ kind, call, volume }] : [],
  );
}

/** The nodes that a pod is on at some time. */
function nodesInUse({ history }: RunRecord): string[] {
  return [...new Set([...history.pods.values()].flat().flatMap(({ view }) => view.node ?? []))];
}

function nodeOutages(
  kind: 'partition' | 'network-interface',
  nodes: readonly string[],
  events: readonly TraceEvent[],
  lengthsMs: readonly number[],
): Move[] {
  return nodes.flatMap((node) =>
    landingsOf(events, (about) => about.node === node).flatMap((atMs) =>
      lengthsMs.map((lastsMs) => ({ kind, node, atMs, lastsMs })),
    ),
  );
}

/** True if the scenario has one of these actions on a node, a volume or a workload. */
function does({ scenario }: RunRecord, verbs: readonly Verb[], subject: object): boolean {
  return scenario.actions.some(
    (action) =>
      verbs.includes(action.do) &&
      Object.entries(subject).every(([field, name]) => Reflect.get(action, field) === name),
  );
}

/** An action that the scenario has already is moved instead. */
function added(command: Command, run: RunRecord, landings: readonly number[]): Move[] {
  return does(run, [command.do], command) ? [] : landings.map((atMs) => ({ kind: 'action', command, atMs }));
}

/** To take away the only node of a zone leaves its pods nowhere to go, whenever it is done. */
function nodeLosses(verb: 'drain' | 'consolidate-node' | 'spot-interruption' | 'shutdown-node'): Family {
  return (events, run) => {
    const nodes = allNodes(run.scenario).map(({ name }) => name);
    const inUse = nodesInUse(run);
    const hasSpare = (node: string) =>
      nodes.some((other) => other !== node && nodeZoneOf(other, run) === nodeZoneOf(node, run));
    return nodes
      .filter((node) => inUse.includes(node) && hasSpare(node))
      .flatMap((node) =>
        added(
          { do: verb, node },
          run,
          landingsOf(events, (about) => about.node === node),
        ),
      );
  };
}

/** The volumes that the scenario gets rid of, which somebody might hurry along by hand. */
function discarded(run: RunRecord): string[] {
  return allVolumes(run.scenario)
    .map(({ name }) => name)
    .filter((volume) => does(run, ['delete-claim', 'delete-pv'], { volume }));
}

const finalizerRemovals: Family = (events, run) => {
  const removal = (subject: Omit<Extract<Command, { do: 'remove-finalizer' }>, 'do'>) =>
    added(
      { do: 'remove-finalizer', ...subject },
      run,
      landingsOf(events, ({ volume, node }) =>
        subject.volume ? volume === subject.volume : node === subject.node,
      ),
    );
  const nodes = allNodes(run.scenario).map(({ name }) => name);
  const isAttachment = (volume: string, node: string) =>
    events.some(
      ({ route: { about } }) => about.actor === 'attacher' && about.volume === volume && about.node === node,
    );
  return [
    ...allVolumes(run.scenario).flatMap(({ name: volume }) =>
      nodes
        .filter((node) => isAttachment(volume, node))
        .flatMap((node) => removal({ object: 'volume-attachment', volume, node })),
    ),
    ...discarded(run).flatMap((volume) => [
      ...removal({ object: 'claim', volume }),
      ...removal({ object: 'pv', volume }),
    ]),
    ...nodes
      .filter((node) => does(run, ['consolidate-node', 'spot-interruption'], { node }))
      .flatMap((node) => removal({ object: 'node', node })),
  ];
};

const diskDeletions: Family = (events, run) =>
  discarded(run).flatMap((volume) =>
    added(
      byHandOn(run.config.cloud).delete(volume),
      run,
      landingsOf(events, (about) => about.volume === volume),
    ),
  );

const FAMILIES: Readonly<Record<Further, Family>> = {
  denied: barredCalls('denied'),
  unreachable: barredCalls('unreachable'),
  'create-fails': windows(({ actor, call, volume }) =>
    isInCloud(actor) && call === 'CreateVolume' ? [{ kind: 'create-fails', volume }] : [],
  ),
  'slow-mount': windows(({ actor, kind, detail, volume, node }) =>
    actor === 'kubelet' && kind === 'reconcile' && detail === 'mount'
      ? (['ownership', 'stage'] as const).map((step) => ({
          kind: 'slow-mount',
          step,
          takesMs: BOUNDS.slowMountMs,
          volume,
          node,
        }))
      : [],
  ),
  'extra-mount': windows(({ kind, volume, node }) =>
    kind === 'unmount'
      ? (['host', 'container'] as const).map((place) => ({ kind: 'extra-mount', in: place, volume, node }))
      : [],
  ),
  partition: (events, run) => nodeOutages('partition', nodesInUse(run), events, BOUNDS.partitionsMs),
  'attacher-stop': (events, { config }) =>
    (config.csi ? landingsOf(events, ({ actor }) => actor === 'attacher') : []).flatMap((atMs) =>
      BOUNDS.attacherOutagesMs.map((lastsMs) => ({ kind: 'attacher-stop', atMs, lastsMs })),
    ),
  'network-interface': (events, { scenario }) => {
    const withFewSlots = allNodes(scenario).filter(
      ({ hypervisor, attachLimit }) => hypervisor === 'nitro' && attachLimit !== undefined,
    );
    return nodeOutages(
      'network-interface',
      withFewSlots.map(({ name }) => name),
      events,
      BOUNDS.interfacesMs,
    );
  },
  drain: nodeLosses('drain'),
  'consolidate-node': nodeLosses('consolidate-node'),
  'spot-interruption': nodeLosses('spot-interruption'),
  'shutdown-node': nodeLosses('shutdown-node'),
  rollout: (events, run) =>
    [...new Set(allPods(run.scenario).flatMap((pod) => workloadOf(pod) ?? []))].flatMap((workload) =>
      added(
        { do: 'rollout', workload },
        run,
        landingsOf(events, ({ pod }) => pod !== undefined),
      ),
    ),
  'remove-finalizer': finalizerRemovals,
  'aws-delete': diskDeletions,
  'openstack-delete': diskDeletions,
};

/** The moves that a search makes only when it is asked to. Each kind is a family, so that a short search tries them all. */
export function furtherMoves(
  events: readonly TraceEvent[],
  run: RunRecord,
  allowed: readonly SearchFault[],
): Move[][] {
  return [...FURTHER_FAULTS, ...DISRUPTIONS]
    .filter((kind) => allowed.includes(kind))
    .map((kind) => FAMILIES[kind](events, run));
}
