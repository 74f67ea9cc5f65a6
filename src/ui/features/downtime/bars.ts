import { greatest, groups, max, min, sum } from 'd3-array';
import type { Outage } from '../../../judge/downtime/downtime.ts';
import { lengthMs } from '../../../judge/history/stretches.ts';
import type { TimeRange } from '../../kit/geometry/timeScale.ts';

/** The share of a bar that a phase without end gets. */
const ENDLESS_SHARE = 0.22;

/** A bar for each pod and those that replace it, the longest down first. */
export function barsOf(outages: readonly Outage[]) {
  return groups(outages, ({ line }) => line)
    .map(([line, own]) => ({
      line,
      outages: own,
      ms: sum(own, lengthMs),
      pod: greatest(own, lengthMs)?.pod ?? line,
    }))
    .sort((a, b) => b.ms - a.ms || 0);
}

/** The time that the bars share: all that ends, and some room for what does not. */
export function rangeOf(outages: readonly Outage[]): TimeRange {
  const fromMs = min(outages, (each) => each.fromMs) ?? 0;
  const lastMs = max(outages, ({ untilMs, phases }) => untilMs ?? phases.at(-1)?.fromMs) ?? fromMs;
  const spanMs = Math.max(lastMs - fromMs, 1);
  const isEndless = outages.some(({ untilMs }) => untilMs === null);
  return { fromMs, untilMs: fromMs + (isEndless ? spanMs / (1 - ENDLESS_SHARE) : spanMs) };
}
