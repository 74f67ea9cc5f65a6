import { rollup } from 'd3-array';
import { splitEventId } from '../engine/event-id.ts';
import type { RunRecord } from '../judge/history/run-record.ts';
import { faultsFor, type TraceEvent } from '../model/trace.ts';
import type { Action } from '../scenario/types.ts';
import { BOUNDS } from './bounds.ts';
import { furtherMoves } from './further-moves.ts';
import { landingsAmong } from './gaps.ts';
import { faultsOn, type Move, type SearchFault } from './moves.ts';

/** Work that takes less than this has nothing to gain from ending sooner. */
const SHORTEST_WORK_MS = 500;

function isScripted({ route: { about } }: TraceEvent): boolean {
  return about.actor === 'user' || about.actor === 'fault';
}

function concernsSameVolume(one: TraceEvent, other: TraceEvent): boolean {
  const [a, b] = [one.route.about.volume, other.route.about.volume];
  return a === undefined || b === undefined || a === b;
}

function subjectOf({ route: { about } }: TraceEvent): string {
  return JSON.stringify([about.pod, about.workload, about.volume, about.node]);
}

/** For each subject, the order in which a run takes those of `actions` that are on it. */
export function orderOf(actions: readonly Action[], { trace }: RunRecord): Record<string, number[]> {
  const placeOf = ({ route: { about } }: TraceEvent) => (about.action ? actions.indexOf(about.action) : -1);
  const taken = trace.events.filter((event) => placeOf(event) >= 0);
  return Object.fromEntries(rollup(taken, (own) => own.map(placeOf), subjectOf));
}

/** Actions on one subject keep their order: a start moved before its stop would be an outage that never ends. */
function actionMoves(action: TraceEvent, events: readonly TraceEvent[], { scenario }: RunRecord): Move[] {
  const { pod } = action.route.about;
  const ofPod = [...scenario.pods, ...scenario.actions].flatMap((each) =>
    'volumes' in each && ('pod' in each ? each.pod : each.name) === pod ? each.volumes : [],
  );
  const isRelevant = (other: TraceEvent) => {
    const { volume } = other.route.about;
    return ofPod.length > 0 && volume !== undefined
      ? ofPod.includes(volume)
      : concernsSameVolume(action, other);
  };
  const peers = events.filter(
    (other) => other.route.about.actor === 'user' && subjectOf(other) === subjectOf(action),
  );
  const fromMs = peers.findLast(({ index }) => index < action.index)?.atMs ?? -1;
  const untilMs = peers.find(({ index }) => index > action.index)?.atMs ?? Infinity;
  return landingsAmong(events.filter(isRelevant))
    .filter((atMs) => atMs > fromMs && atMs < untilMs && atMs !== action.plannedMs)
    .map((atMs) => ({ kind: 'shift', event: action.id, shiftMs: atMs - action.plannedMs, atMs }));
}

function delayMoves(event: TraceEvent, { trace }: RunRecord): Move[] {
  const { id, atMs, plannedMs, cause, route } = event;
  const moves = BOUNDS.delaysMs.map((shiftMs): Move => ({ kind: 'shift', event: id, shiftMs, atMs }));
  const tookMs = plannedMs - (cause?.atMs ?? 0);
  if (!route.rigid && tookMs >= SHORTEST_WORK_MS)
    moves.push({ kind: 'shift', event: id, shiftMs: -tookMs, atMs });

  const descendants = new Set([event]);
  let overtaken = 0;
  for (let index = event.index + 1; overtaken < BOUNDS.overtaken; index++) {
    const later = trace.events[index];
    if (!later || later.atMs - atMs > BOUNDS.longestDelayMs) break;
    if (later.cause && descendants.has(later.cause)) descendants.add(later);
    else if (concernsSameVolume(event, later)) {
      moves.push({ kind: 'hold', event: id, after: later.id, atMs });
      overtaken++;
    }
  }
  return moves;
}

/** The lags that reach back to just before each of the latest changes in the cloud. */
function staleLags({ atMs, index, route }: TraceEvent, { history }: RunRecord): number[] {
  const { volume } = route.about;
  const changesMs = [...history.frames]
    .filter(([name]) => volume === undefined || name === volume)
    .flatMap(([, frames]) =>
      frames.filter(
        (frame, at) => at > 0 && frame.cloud !== frames[at - 1]?.cloud && (frame.event?.index ?? 0) < index,
      ),
    )
    .map((frame) => frame.atMs);
  return [...new Set(changesMs)]
    .toSorted((a, b) => b - a)
    .slice(0, BOUNDS.changesMissed)
    .map((changeMs) => atMs - changeMs + 1);
}

function faultMoves(event: TraceEvent, run: RunRecord, allowed: readonly SearchFault[]): Move[] {
  const on = { kind: 'fault', event: event.id, atMs: event.atMs } as const;
  return faultsFor(event, run.config).flatMap((kind): Move[] => {
    if (kind === 'unmount-fails' || !allowed.includes(kind)) return [];
    if (kind !== 'stale-read') return [{ ...on, fault: { kind } }];
    return staleLags(event, run).map((lagMs) => ({ ...on, fault: { kind, lagMs } }));
  });
}

function outageMoves(
  events: readonly TraceEvent[],
  { history }: RunRecord,
  allowed: readonly SearchFault[],
): Move[] {
  const restarts = landingsAmong(events).flatMap((atMs) =>
    BOUNDS.controllerOutagesMs.map((lastsMs): Move => ({ kind: 'controller-restart', atMs, lastsMs })),
  );
  const stops = [...history.hosts.keys()].flatMap((node) => {
    const own = events.filter(({ route: { about } }) => about.node === node);
    return (own.length > 0 ? landingsAmong(own) : [1]).flatMap((atMs) =>
      BOUNDS.kubeletOutagesMs.map((lastsMs): Move => ({ kind: 'kubelet-stop', node, atMs, lastsMs })),
    );
  });
  return [
    ...(allowed.includes('controller-restart') ? restarts : []),
    ...(allowed.includes('kubelet-stop') ? stops : []),
  ];
}

/** Every single move on a run, by family. They come from its events alone, so nothing here knows any bug. */
export function candidateMoves(run: RunRecord, wanted: readonly SearchFault[]): Move[][] {
  const allowed = faultsOn(run.scenario, wanted);
  const events = run.trace.events.filter(
    (event) => isScripted(event) || splitEventId(event.id).occurrence <= BOUNDS.rounds,
  );
  return [
    events.flatMap((event) => faultMoves(event, run, allowed)),
    events.flatMap((event) => (event.route.about.actor === 'user' ? actionMoves(event, events, run) : [])),
    outageMoves(events, run, allowed),
    events.flatMap((event) => (isScripted(event) ? [] : delayMoves(event, run))),
    ...furtherMoves(events, run, allowed),
  ].filter((family) => family.length > 0);
}
