import { causesOf, type CauseStretch } from '../../judge/causes/causes.ts';
import { causeNamedBy } from '../../judge/causes/of-error.ts';
import { lengthMs } from '../../judge/history/stretches.ts';
import type { Judgement } from '../../judge/judge.ts';
import type { LoggedError } from '../../model/log/meanings.ts';
import type { CauseId } from '../../scenario/names.ts';
import { cloudOf } from '../../versions/profiles.ts';
import type { Case } from '../cases.ts';
import type { Cause } from '../causes/cause.ts';
import { LONG_MS } from '../causes/streaks.ts';
import { isSetback, isSuccess, type Comparable } from '../comparable.ts';
import { CLOUD_ADVICE } from '../diagnose/clouds.ts';
import type { DiagnosedCase } from '../diagnose/diagnose.ts';
import type { Alignment, Drift } from './align.ts';

/** Less than this can be rounded ages, backoff and the phases of timers. */
const SLACK_MS = 60_000;
/** The error of a drift at which one length is twice the other. */
const TWOFOLD = 1 / 3;

/** Unless the logs show that the old pod's node is well, it may be a lost one. */
function standsFor(modelled: CauseId, { id, confidence }: Cause): boolean {
  return (
    modelled === id || (id === 'old-pod-holds-volume' && confidence !== 'high' && modelled === 'node-lost')
  );
}

/** The run is blocked by the cause for about as long as the logs are, at least. If it is over in the logs, it ends in the run. */
function showsCause(cause: Cause, stretches: readonly CauseStretch[], leastMs: number): boolean {
  const neededMs = Math.max(cause.lastedMs - SLACK_MS, leastMs);
  return stretches.some(
    (stretch) =>
      standsFor(stretch.id, cause) &&
      lengthMs(stretch) >= neededMs &&
      !(cause.isOver && stretch.untilMs === null),
  );
}

/** The judge knows a blocked delete by the state of the claim or the PV. Where that does not change, the refusals tell. */
function refusesDelete(
  { id, lastedMs, isOver }: Cause,
  run: Judgement,
  { events }: Case<Comparable>,
  leastMs: number,
): boolean {
  if (id !== 'delete-blocked' || !CLOUD_ADVICE[cloudOf(run.scenario).id].refusedStaysReleased) return false;
  const refusals = events.filter(({ kind }) => kind === 'delete-failed');
  const [first, last] = [refusals[0], refusals.at(-1)];
  if (!first || !last || (isOver && !events.some(({ kind }) => kind === 'delete-succeeded'))) return false;
  return last.atMs - first.atMs >= Math.max(lastedMs - SLACK_MS, leastMs);
}

/** One cause covers every reason for which a create fails, so the run must have the one that the logs state. */
function failsAlike({ error }: Cause, { events }: Case<Comparable>): boolean {
  if (!error || error === 'other') return false;
  const gistOf = (each: LoggedError) => causeNamedBy(null, each) ?? each;
  return events.some(
    (event) => event.kind === 'provision-failed' && event.error && gistOf(event.error) === gistOf(error),
  );
}

/** With no cause in the logs, the run has no trouble of its own, and no fault that no line calls for. */
function inventsNothing({ events }: DiagnosedCase, run: Judgement, { volume }: Case<Comparable>): boolean {
  const isBlocked = causesOf(run, volume ?? '').some((stretch) => lengthMs(stretch) >= LONG_MS);
  return (
    !isBlocked && run.verdict === 'healthy' && (run.scenario.faults.length === 0 || events.some(isSetback))
  );
}

/** The logs end in a success that the run never gets to. */
function missesRecovery({ pairings }: Alignment, { verdict }: Judgement): boolean {
  const last = pairings.at(-1);
  return last?.outcome === 'missing' && isSuccess(last.observed.event) && verdict === 'stuck';
}

function matchesNothing({ pairings }: Alignment): boolean {
  return pairings.length > 0 && pairings.every(({ model }) => !model);
}

function isFarOff({ byMs, error, firm }: Drift): boolean {
  return firm && Math.abs(byMs) > SLACK_MS && error > TWOFOLD;
}

/** The lines do not tell which step is hit, or the model has no such error. */
function isBeyondModel({ step, error }: Cause): boolean {
  return step === null || (error === 'other' && step !== 'unmount');
}

/** One entry for each way in which a run can fail to stand for the cause in the logs. */
function againstCause(
  cause: Cause,
  run: Judgement,
  modelled: Case<Comparable>,
  showsBug: boolean,
): boolean[] {
  const stretches = causesOf(run, modelled.volume ?? '');
  // Every move waits a few seconds, so a wait as short as that shows a cause only in a run that shows its bug.
  const leastMs = showsBug ? 0 : SLACK_MS;
  return [
    !showsCause(cause, stretches, leastMs) && !refusesDelete(cause, run, modelled, leastMs),
    // The logs do not tell how it ended, so any run would make that up.
    cause.mayBeOver,
    cause.isOver && stretches.some(({ untilMs }) => untilMs === null),
    !showsBug && isBeyondModel(cause),
    cause.id === 'provisioning-failed' && !failsAlike(cause, modelled),
  ];
}

/** How many things the logs show that are not so in the run. A line that only one of them has is none: logs are seldom whole. */
export function contradictionsIn(
  alignment: Alignment,
  subject: DiagnosedCase,
  run: Judgement,
  modelled: Case<Comparable>,
  showsBug: boolean,
): number {
  const [cause] = subject.causes;
  return [
    ...(cause
      ? againstCause(cause, run, modelled, showsBug)
      : [subject.diagnoses.length === 0 && !inventsNothing(subject, run, modelled)]),
    missesRecovery(alignment, run),
    matchesNothing(alignment),
    ...alignment.drifts.map(isFarOff),
  ].filter(Boolean).length;
}
