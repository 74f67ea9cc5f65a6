import type { Judgement } from '../../judge/judge.ts';
import { formatSpan } from '../../scenario/text.ts';
import type { Case } from '../cases.ts';
import { lingeringPod } from '../diagnose/signs.ts';
import { ENDED_BY, lengthOf } from '../diagnose/streak-signs.ts';
import { isSuccess, type Comparable } from '../comparable.ts';
import { clauseOf, labelOf } from '../words.ts';
import type { Alignment, Pairing } from './align.ts';

/** Less than this can be rounded ages, backoff and the phases of timers. */
const SLACK_MS = 60_000;
/** The error of a drift at which one length is twice the other. */
const TWOFOLD = 1 / 3;

const span = (ms: number) => formatSpan(Math.round(ms / 1000) * 1000);

function healsTooSoon({ observed: { event, repeats }, model }: Pairing, run: Case<Comparable>): string[] {
  if (!model) return [];
  const failing = [event, ...repeats].reduce((most, each) => Math.max(most, lengthOf(event, each)), 0);
  const end = run.events.find(({ kind, atMs }) => kind === ENDED_BY[event.kind] && atMs >= model.event.atMs);
  const healedMs = (end?.atMs ?? Infinity) - model.event.atMs;
  if (healedMs + SLACK_MS >= failing) return [];
  const inLogs = `In the logs ${clauseOf(event.kind)} for at least ${span(failing)}.`;
  return [`${inLogs} In the run that is over after ${span(healedMs)}.`];
}

/** What the logs show that cannot be so in the run. A missing or an extra line is no contradiction. */
export function contradictionsOf(
  { pairings }: Alignment,
  logs: Case,
  run: Case<Comparable>,
  { verdict }: Judgement,
): string[] {
  const last = pairings.at(-1);
  const recovers = last?.outcome === 'missing' && isSuccess(last.observed.event) && verdict === 'stuck';
  const lingers = lingeringPod(logs) && !lingeringPod(run);
  return [
    ...new Set(pairings.flatMap((pairing) => healsTooSoon(pairing, run))),
    ...(recovers
      ? [`In the logs ${clauseOf(last.observed.event.kind)} in the end. The run stays stuck.`]
      : []),
    ...(lingers
      ? ['In the logs the old pod is still Terminating after a mount has failed. In the run it is not.']
      : []),
  ];
}

/** The gaps between matched events that are of quite another length in the run. */
export function timeContradictions({ drifts }: Alignment): string[] {
  return drifts
    .filter(({ byMs, error, firm }) => firm && Math.abs(byMs) > SLACK_MS && error > TWOFOLD)
    .map(({ from, until, byMs }) => {
      const runMs = until.atMs - from.atMs;
      const inRun = `${span(runMs)} ${runMs < 0 ? 'before' : 'after'}`;
      return `In the logs “${labelOf(until)}” comes ${span(runMs + byMs)} after “${labelOf(from)}”. In the run it comes ${inRun}.`;
    });
}
