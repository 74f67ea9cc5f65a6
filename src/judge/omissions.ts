import type { Omission } from '../engine/trace.ts';
import type { Trace } from '../model/trace.ts';
import { formatTime, inWords } from '../scenario/text.ts';

/** The omissions that have begun by a time. */
export function omissionsBefore({ omissions }: Pick<Trace, 'omissions'>, atMs: number): Omission[] {
  return omissions.filter(({ fromMs }) => fromMs < atMs);
}

/** The omissions that begin between two times. */
export function omissionsBetween(
  trace: Pick<Trace, 'omissions'>,
  fromMs: number,
  untilMs: number,
): Omission[] {
  return omissionsBefore(trace, untilMs).filter((each) => each.fromMs >= fromMs);
}

/** The start of a sentence, without its full stop. */
export function leftOutInWords(omissions: readonly Omission[]): string {
  const stretches = omissions.map(
    ({ fromMs, untilMs }) => `from ${formatTime(fromMs)} to ${formatTime(untilMs)}`,
  );
  return `Rounds that only repeat are left out ${inWords(stretches, 3)}`;
}

/**
 * Whether something that occurs at `times` also occurs in rounds that are left out between `sinceMs` and `nowMs`. Every
 * loop comes round again between an omission and the next scripted event, and nothing else happens there.
 */
export function recursUnseen(
  trace: Trace,
  sinceMs: number,
  nowMs: number,
  times: () => readonly number[],
): boolean {
  return omissionsBetween(trace, sinceMs, nowMs).some(({ untilMs }) => {
    const endMs = trace.events.find(({ atMs, cause }) => atMs >= untilMs && !cause)?.atMs ?? Infinity;
    return times().some((atMs) => untilMs <= atMs && atMs < endMs);
  });
}
