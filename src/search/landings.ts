import { splitEventId } from '../engine/event-id.ts';
import { rememberPer } from '../engine/remember.ts';
import { finished } from '../engine/work.ts';
import { judging } from '../judge/judge.ts';
import type { Analysis, RunEvent } from '../judge/types.ts';
import { shiftingSimulator } from '../model/simulate.ts';
import type { Trace } from '../model/trace.ts';
import { withShift } from '../scenario/edits.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { FindingKind, Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';

/** Of a poll or a retry, only this many rounds give a landing of their own. */
const ROUNDS = 8;
/** How far a sweep goes past the last thing that happens. It outlasts the six-minute timer. */
const BEYOND_STORY_MS = 10 * 60_000;

/** One event of a scenario, and the times at which it may land, both ends included. */
export interface Sweep {
  readonly scenario: Scenario;
  readonly eventId: string;
  /** When it occurs without its own timing edit. */
  readonly plannedMs: number;
  readonly fromMs: number;
  readonly toMs: number;
}

export function sweepOf({ scenario, storyEndMs }: Analysis, event: RunEvent): Sweep {
  return {
    scenario: withShift(scenario, event.id, 0),
    eventId: event.id,
    plannedMs: event.plannedMs,
    fromMs: event.earliest.atMs,
    toMs: Math.min(Math.max(storyEndMs, event.atMs) + BEYOND_STORY_MS, LIMITS.virtualTimeMs),
  };
}

export interface Landing {
  readonly atMs: number;
  readonly verdict: Verdict;
  readonly findings: readonly FindingKind[];
  /** Equal for runs whose machines take the same transitions, whenever they take them. */
  readonly behaviour: number;
}

function behaviourOf({ events }: Trace): number {
  const transitions = new Set<number>();
  for (const steps of new Set(events.map((event) => event.steps)))
    for (const { edge } of steps) if (edge) transitions.add(edge.hash);
  let sum = 0;
  for (const hash of transitions) sum = (sum + hash) | 0;
  return sum;
}

const simulatorFor = rememberPer(({ eventId }: Sweep) => shiftingSimulator(eventId));

/** Runs the scenario with the event at `atMs`. */
export function land(sweep: Sweep, atMs: number): { landing: Landing; trace: Trace } {
  const scenario = withShift(sweep.scenario, sweep.eventId, atMs - sweep.plannedMs);
  const { verdict, findings, trace } = finished(judging(scenario, simulatorFor(sweep)(scenario)));
  const kinds = findings.map(({ kind }) => kind);
  return { landing: { atMs, verdict, findings: kinds, behaviour: behaviourOf(trace) }, trace };
}

/**
 * A time just after each event that the moved one could pass, in order. The run in which it comes last has them all:
 * until it lands, any other run is the same as that one.
 */
export function timesPassed(latest: Trace, { fromMs, toMs }: Sweep): number[] {
  const times = latest.events
    .filter(({ id }) => splitEventId(id).occurrence <= ROUNDS)
    .map(({ atMs }) => atMs + 1)
    .filter((atMs) => atMs > fromMs && atMs < toMs);
  return [...new Set(times)];
}
