import type { Analysis } from '../judge/types.ts';
import { FINDING_KINDS } from '../scenario/names.ts';
import { eventLike, oneOf, type Vocabulary } from './phrase.ts';

function timeOf(analysis: Analysis, pattern: string): number | undefined {
  return eventLike(analysis, pattern)?.atMs;
}

function between(fromMs: number | undefined, untilMs: number | null | undefined): number | undefined {
  return fromMs === undefined || untilMs == null || untilMs < fromMs ? undefined : untilMs - fromMs;
}

/** Lengths of time in a run, in milliseconds. Undefined if the run has no such thing. */
export const MEASURES: Vocabulary<number | undefined> = {
  time: timeOf,
  gap: (analysis, from, until) => between(timeOf(analysis, from), timeOf(analysis, until)),
  lasts: ({ findings }, word) => {
    const kind = oneOf(FINDING_KINDS, word);
    const finding = findings.find((each) => each.kind === kind);
    return between(finding?.fromMs, finding?.untilMs);
  },
  /** From when the last pod of that name got its node until it ran. */
  wait: ({ run }, pod) => {
    const life = [...run.history.pods.values()].findLast(([first]) => first?.view.pod === pod);
    return between(
      life?.find(({ view }) => view.node !== null)?.atMs,
      life?.find(({ view }) => view.running)?.atMs,
    );
  },
  lag: ({ disagreements }) => {
    const lags = disagreements.filter(({ finding }) => finding === null);
    const lengths = lags.flatMap(({ fromMs, untilMs }) => between(fromMs, untilMs) ?? []);
    return lengths.length === 0 ? undefined : Math.max(...lengths);
  },
};
