import { range } from 'd3-array';
import { formatDuration, parseDuration } from '../../scenario/duration.ts';
import { quote, ScenarioError } from '../../scenario/error.ts';
import { LIMITS } from '../../scenario/limits.ts';
import { formatCount } from '../../scenario/text.ts';
import { TIMINGS, type TimingName } from '../../scenario/timings.ts';
import { cloudOf } from '../../versions/profiles.ts';
import type { Study, TimingRange, TimingSweep } from './types.ts';

export const ODDS = {
  runs: 1000,
  /** The default with a sweep, which makes that many at each value. */
  sweptRuns: 200,
  /** Over all the values of a sweep. */
  mostRuns: 100_000,
  points: 11,
  mostPoints: 50,
} as const;

function readEnd(timing: TimingName, text: string): number {
  const ms = parseDuration(text);
  const { minMs } = TIMINGS[timing];
  if (ms === undefined)
    throw new ScenarioError(`${timing}: ${quote(text)} is not a time. Give it a unit, as in 250ms or 1m30s.`);
  if (ms < minMs) throw new ScenarioError(`${timing} cannot be less than ${formatDuration(minMs)}.`);
  if (ms > LIMITS.virtualTimeMs)
    throw new ScenarioError(`${timing} cannot be more than ${LIMITS.virtualDays} days.`);
  return ms;
}

export function readRange(timing: TimingName, from: string, to: string): TimingRange {
  const [fromMs, toMs] = [readEnd(timing, from), readEnd(timing, to)];
  if (fromMs > toMs) throw new ScenarioError(`${timing}: Give the shorter time first.`);
  return { timing, fromMs, toMs };
}

export function sweptValues({ fromMs, toMs, points }: TimingSweep): number[] {
  return [...new Set(range(points).map((at) => Math.round(fromMs + ((toMs - fromMs) * at) / (points - 1))))];
}

export function totalRuns({ runs, sweep }: Study): number {
  return runs * (1 + (sweep ? sweptValues(sweep).length : 0));
}

export function checkStudy(study: Study): void {
  const { ranges, sweep } = study;
  const timings = ranges.map(({ timing }) => timing);
  const twice = timings.find((timing, at) => timings.indexOf(timing) < at);
  const { name: cloud, lacks } = cloudOf(study.scenario);
  const foreign = [...timings, sweep?.timing ?? ''].find((timing) => lacks.includes(timing));
  if (foreign) throw new ScenarioError(`The timing ${foreign} has no meaning on ${cloud}.`);
  if (twice) throw new ScenarioError(`${twice} has two ranges. Keep one.`);
  if (sweep && timings.includes(sweep.timing))
    throw new ScenarioError(`${sweep.timing} cannot both have a range and be swept.`);
  if (sweep && sweep.fromMs === sweep.toMs)
    throw new ScenarioError(`The sweep of ${sweep.timing} needs two different ends.`);
  if (totalRuns(study) > ODDS.mostRuns) {
    throw new ScenarioError(
      `That is ${formatCount(totalRuns(study))} runs in all, and the limit is ${formatCount(ODDS.mostRuns)}.`,
      { reason: 'too-large' },
    );
  }
}
