import { leftOutMs } from '../../engine/trace.ts';
import type { Finding } from '../../judge/types.ts';
import { formatSpan, formatTime } from '../../scenario/text.ts';
import type { RemedyPlan } from './plan.ts';
import type { Trial } from './trial.ts';
import { NOTICEABLE_MS, type Harm } from './harm.ts';
import { isPodWait } from './wait.ts';

export const HARM_TITLES: Readonly<Record<Harm['kind'], string>> = {
  data: 'data at risk',
  leak: 'leaks a disk',
  forgotten: 'leaves an attachment wrong',
  downtime: 'another pod goes down',
  collateral: 'loses something else',
};

function subjectOf(wait: Finding): string {
  return isPodWait(wait) ? `the wait of ${wait.pod}` : `“${wait.label}”`;
}

/** What happens if nothing is done. */
export function outlookOf({ run, wait, atMs, endMs }: RemedyPlan): string {
  const end = endMs === Infinity ? 'never ends' : `ends in ${formatSpan(endMs - atMs)}`;
  const doubt =
    endMs < Infinity && leftOutMs(run.trace, 0, endMs) > 0
      ? ' Rounds that only repeat are left out before then, so times may be off by a round.'
      : '';
  return `At ${formatTime(atMs)}, ${subjectOf(wait)} ${end} if you do nothing.${doubt}`;
}

/** What steps do to the length of the wait, in a few words. */
export function gainOf({ outcome, savedMs, endMs }: Trial, { atMs }: RemedyPlan): string {
  if (outcome === 'undecided') return 'does not settle';
  if (savedMs === Infinity) return `ends it in ${formatSpan(endMs - atMs)}`;
  if (savedMs === -Infinity) return 'it never ends';
  if (Math.abs(savedMs) <= NOTICEABLE_MS) return 'no gain';
  return `${savedMs > 0 ? 'saves' : 'costs'} ${formatSpan(Math.round(savedMs / 1000) * 1000)}`;
}
