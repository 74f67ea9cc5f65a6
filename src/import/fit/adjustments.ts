import type { Judgement } from '../../judge/judge.ts';
import type { EventKind } from '../../model/log/meanings.ts';
import { withoutEdit } from '../../scenario/edits.ts';
import { TIMINGS, type TimingName } from '../../scenario/timings.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { Drift } from './align.ts';

/** The timings that decide when an event of each kind comes. */
const TIMED_BY: Readonly<Partial<Record<EventKind, readonly TimingName[]>>> = {
  'attach-succeeded': ['attach'],
  'detach-succeeded': ['detach'],
  'detach-started': ['statusUpdatePhase'],
  'verify-attached-succeeded': ['statusUpdatePhase'],
  'unmount-succeeded': ['containerStop'],
  'device-mounted': ['mount'],
  'mount-succeeded': ['mount'],
  'pod-started': ['containerStart'],
  'sync-found-missing': ['syncPhase'],
  'delete-failed': ['pvResyncPhase'],
  'delete-succeeded': ['pvResyncPhase'],
};

const PERIOD_OF: Readonly<Partial<Record<TimingName, TimingName>>> = {
  statusUpdatePhase: 'statusUpdatePeriod',
  syncPhase: 'syncPeriod',
  pvResyncPhase: 'pvResyncPeriod',
};

/** An operation ends at the first poll after EC2 is done, so a part of the drift is tried as well as all of it. */
const POLLED_SHARES = [1, 0.6];
/** A longer gap in a report is mostly a pause between two of the reporter's attempts, and is not fitted. */
const LONGEST_MS = 3_600_000;
const GRAIN_MS = 10;

const rounded = (ms: number) => Math.round(ms / GRAIN_MS) * GRAIN_MS;

function retimed({ scenario, config }: Judgement, name: TimingName, byMs: number): Scenario[] {
  const period = PERIOD_OF[name];
  const values = period
    ? [(((config.ms[name] + byMs) % config.ms[period]) + config.ms[period]) % config.ms[period]]
    : POLLED_SHARES.map((share) => Math.max(config.ms[name] + byMs * share, TIMINGS[name].minMs));
  return values.map((ms) => ({ ...scenario, timings: { ...scenario.timings, [name]: rounded(ms) } }));
}

/** Moves the actions and the starts and ends of faults whose times `moves` picks. */
function moved(scenario: Scenario, moves: (ms: number) => boolean, byMs: number): Scenario {
  const at = (ms: number) => (moves(ms) ? Math.max(rounded(ms + byMs), 0) : ms);
  return {
    ...scenario,
    actions: scenario.actions
      .map((action) => ({ ...action, atMs: at(action.atMs) }))
      .sort((a, b) => a.atMs - b.atMs),
    faults: scenario.faults.map((fault) => {
      const fromMs = at(fault.fromMs);
      return {
        ...fault,
        fromMs,
        ...(fault.untilMs !== undefined && { untilMs: Math.max(at(fault.untilMs), fromMs + 1) }),
      };
    }),
  };
}

/** Changes that might take a drift away. Whether one does shows only by running it. */
export function adjustmentsFor(run: Judgement, { from, until, byMs }: Drift): Scenario[] {
  if (Math.abs(byMs) > LONGEST_MS) return [];
  const { scenario } = run;
  const latestBefore = (ms: number) => scenario.actions.findLast(({ atMs }) => atMs <= ms)?.atMs;
  const [behindFrom, behindUntil] = [latestBefore(from.atMs), latestBefore(until.atMs)];
  const ofTimings = (TIMED_BY[until.kind] ?? []).flatMap((name) => retimed(run, name, byMs));
  if (behindUntil === undefined) return ofTimings;
  if (behindUntil === behindFrom) return [...ofTimings, moved(scenario, (ms) => ms === behindFrom, -byMs)];
  return [
    ...ofTimings,
    moved(scenario, (ms) => ms >= behindUntil, byMs),
    moved(scenario, (ms) => ms === behindUntil, byMs),
  ];
}

/** Writes each drag of an action or a fault into its own time, where the adjustments can reach it. */
export function withDragsApplied({ scenario, trace }: Judgement): Scenario {
  return scenario.edits.reduce((result, edit) => {
    const event = trace.events.find(({ id }) => id === edit.event);
    if (!('shiftMs' in edit) || !event || event.cause) return result;
    return moved(withoutEdit(result, edit), (ms) => ms === event.plannedMs, edit.shiftMs);
  }, scenario);
}

/** How many deletions by hand come after a controller has removed or replaced the pod, and so miss it or hit its successor. */
export function strayDeletions({ trace }: Judgement): number {
  const removed = new Set<string | undefined>();
  return trace.events.filter(({ route: { about } }) => {
    if (about.kind === 'force-delete' || about.kind === 'replace-pod') removed.add(about.pod);
    return about.actor === 'user' && about.kind === 'delete-pod' && removed.has(about.pod);
  }).length;
}

/** The scenario without each of its deletions in turn: on a lost node, the controllers delete the pod themselves. */
export function withoutOneDeletion(scenario: Scenario): Scenario[] {
  return scenario.actions
    .filter((action) => action.do === 'delete-pod')
    .map((left) => ({ ...scenario, actions: scenario.actions.filter((action) => action !== left) }));
}
