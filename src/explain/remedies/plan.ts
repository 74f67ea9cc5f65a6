import { isLasting } from '../../judge/findings/lasting.ts';
import { positionAfter } from '../../judge/history/position.ts';
import { longestOutage } from '../../judge/downtime/downtime.ts';
import { lengthMs } from '../../judge/history/stretches.ts';
import { isUnsafe, type Judgement } from '../../judge/judge.ts';
import { headline } from '../../judge/summary/summary.ts';
import type { Analysis, Finding } from '../../judge/types.ts';
import { remediesFor, type Remedy } from './candidates.ts';
import { endOf, waitAt } from './wait.ts';

export interface RemedyPlan {
  readonly run: Judgement;
  /** When the operator steps in. */
  readonly atMs: number;
  readonly wait: Finding;
  /** When the wait ends if nothing is done. Infinity if it never does. */
  readonly endMs: number;
  readonly remedies: readonly Remedy[];
}

const MINUTE_MS = 60_000;

function planFor(wait: Finding, run: Judgement, atMs: number): RemedyPlan {
  const endMs = isLasting(wait) ? Infinity : endOf(wait, run, atMs);
  return { run, atMs, wait, endMs, remedies: remediesFor(wait, run, positionAfter(run, atMs).index) };
}

/** What could be done about the wait that goes on at a time. Null if there is none, or if the run does not tell its end. */
export function planAt(run: Judgement, atMs: number): RemedyPlan | null {
  const wait = run.trace.ending === 'settled' ? waitAt(run, atMs) : undefined;
  return wait ? planFor(wait, run, atMs) : null;
}

/** A whole minute, after the last change to the troubled volume and after all that the scenario itself does. */
export function restingMs({ findings, volumes, events }: Analysis, { volume }: Finding): number {
  const spans = volumes.find((each) => each.volume === volume)?.lanes.flatMap((lane) => lane.spans) ?? [];
  const lastMs = [...findings.filter(isLasting), ...spans].reduce(
    (latest, { fromMs }) => Math.max(latest, fromMs),
    events.findLast(({ causeId }) => causeId === null)?.atMs ?? 0,
  );
  return (Math.floor(lastMs / MINUTE_MS) + 2) * MINUTE_MS;
}

/** How long it takes someone to notice a wait, and to look into it. */
const NOTICING_MS = 60_000;

/** A time at which someone would step in, for the run's main wait. Undefined if it has none. */
export function usualMomentOf({ run, findings }: Analysis): number | undefined {
  const waits = findings.filter((each) => !isUnsafe(each));
  const main = headline(waits.filter(isLasting)) ?? headline(waits) ?? longestOutage(run);
  if (!main) return undefined;
  const laterMs = Math.min(NOTICING_MS, lengthMs(main) / 2);
  const stepMs = laterMs > 1000 ? 1000 : 1;
  return Math.ceil((main.fromMs + laterMs) / stepMs) * stepMs;
}

/** What could be done about the worst thing that never ends, once all else has come to rest. Null if everything ends. */
export function planAtRest(analysis: Analysis): RemedyPlan | null {
  const { run, findings } = analysis;
  const worst = run.trace.ending === 'settled' ? headline(findings.filter(isLasting)) : undefined;
  return worst ? planFor(worst, run, restingMs(analysis, worst)) : null;
}
