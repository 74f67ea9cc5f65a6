import { bisectLeft, cumsum, pairs, sum } from 'd3-array';
import type { Measure } from '../../kit/geometry/text.ts';
import { timeScale, type TimeScale } from '../../kit/geometry/timeScale.ts';
import type { TimelineInput } from '../input.ts';
import { axisDemands, prominentEvents, type Demand, type Tier } from './axisDemands.ts';

const LEAD_IN_PX = 12;
const TAIL_PX = 58;
const LEAD_OUT_PX = 6;
/** The rate for a drag beyond the right edge. At the stub's own rate, it would ask for a run of days. */
const PAST_THE_END_MS_PER_PX = 5000;
/** The last state gets a stretch of its own, which can grow to hold its label. */
const CODA_MS = 2000;
const TAIL_OFFSETS_S = [5, 30, 120, 600, 3600, 6 * 3600, 2 * 86_400, 30 * 86_400];
const SHORTEST_TAIL_MS = 600_000;
/** The share of the axis that is handed out by duration alone, before anything has asked for room. */
const BASE_SHARE = 0.24;

export interface ElasticAxis extends TimeScale {
  /** From here on only repeats happen, and all of them share a short stub. */
  readonly tailMs: number;
  /** The times of the large dots, of the places to drag one to, and of the edges of faults and outages. */
  readonly landmarksMs: readonly number[];
  /** True if every second up to the stub has the same width. */
  readonly isTrueScale: boolean;
}

/** One scale for the whole run, which gives its room to what must be read and squeezes the rest. */
export function elasticAxis(
  input: TimelineInput,
  placesMs: readonly number[],
  width: number,
  measure: Measure,
  isTrueScale = false,
): ElasticAxis {
  const knotsMs = storyKnots(input, placesMs);
  const tailMs = knotsMs.at(-1) ?? 0;
  const room = Math.max(width - LEAD_IN_PX - TAIL_PX, 1);

  const weights = pairs(knotsMs, (from, until) =>
    isTrueScale ? until - from : 0.7 + Math.log2(1 + (until - from) / 250),
  );
  let gaps = sharedOut(room * BASE_SHARE, weights);
  for (const tier of isTrueScale ? [] : axisDemands(input, placesMs, measure))
    gaps = granted(tier, knotsMs, gaps, room);
  const spare = sharedOut(room - sum(gaps), weights);
  const xs = cumsum([LEAD_IN_PX, ...gaps.map((px, index) => px + (spare[index] ?? 0))]);

  const tail = tailKnots(tailMs, input.endMs, LEAD_IN_PX + room);
  const landmarksMs = [
    ...placesMs,
    ...(input.landmarksMs ?? []),
    ...prominentEvents(input).map(({ atMs }) => atMs),
    ...input.disturbances.flatMap(({ fromMs, untilMs }) => [fromMs, untilMs ?? fromMs]),
  ].sort((a, b) => a - b);
  const scale = timeScale(
    [-1, ...knotsMs, ...tail.map(({ ms }) => ms)],
    [0, ...xs, ...tail.map(({ x }) => x)],
  );
  return { ...scale, tailMs, landmarksMs, isTrueScale };
}

function storyKnots(input: TimelineInput, placesMs: readonly number[]): number[] {
  const intervals = [
    ...input.volumes.flatMap((volume) => volume.lanes.flatMap((lane) => lane.spans)),
    ...input.disagreements,
    ...input.disturbances,
  ];
  const times = new Set([
    0,
    ...placesMs,
    ...input.events.filter(({ repeat }) => !repeat).map(({ atMs }) => atMs),
    ...intervals.flatMap(({ fromMs, untilMs }) => [fromMs, untilMs ?? fromMs]),
  ]);
  const knots = [...times].filter((ms) => ms >= 0).sort((a, b) => a - b);
  return [...knots, (knots.at(-1) ?? 0) + CODA_MS];
}

function tailKnots(tailMs: number, endMs: number, tailX: number): { ms: number; x: number }[] {
  const offsetsMs = TAIL_OFFSETS_S.map((seconds) => seconds * 1000);
  const count = bisectLeft(offsetsMs, Math.max(endMs - tailMs, SHORTEST_TAIL_MS)) + 1;
  const knots = offsetsMs.slice(0, count).map((offset, index) => ({
    ms: tailMs + offset,
    x: tailX + ((TAIL_PX - LEAD_OUT_PX) * (index + 1)) / count,
  }));
  const last = knots.at(-1) ?? { ms: tailMs, x: tailX };
  return [...knots, { ms: last.ms + LEAD_OUT_PX * PAST_THE_END_MS_PER_PX, x: last.x + LEAD_OUT_PX }];
}

function sharedOut(px: number, weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => (px * weight) / total);
}

/** Widens the gaps between knots to meet a tier's demands, as far as `room` allows. */
function granted(tier: Tier, knotsMs: readonly number[], before: readonly number[], room: number): number[] {
  const spare = room - sum(before);
  const gaps = [...before];
  let spent = 0;

  const claims = tier.demands.map((demand) => claimOf(demand, knotsMs)).filter(({ from, to }) => to > from);
  // Narrow claims first, since the room they get also counts for every claim around them.
  for (const { from, to, px } of claims.sort((a, b) => a.to - a.from - (b.to - b.from))) {
    const has = sum(gaps.slice(from, to));
    if (has >= px || (!tier.divisible && spent + px - has > spare)) continue;
    for (let index = from; index < to; index++) gaps[index] = ((gaps[index] ?? 0) * px) / has;
    spent += px - has;
  }

  const share = spent > 0 ? Math.min(Math.max(spare, 0) / spent, 1) : 0;
  return before.map((px, index) => px + ((gaps[index] ?? px) - px) * share);
}

function claimOf({ fromMs, untilMs, px }: Demand, knotsMs: readonly number[]) {
  const from = bisectLeft(knotsMs, fromMs);
  return untilMs === null
    ? { from, to: knotsMs.length - 1, px: px - TAIL_PX }
    : { from, to: bisectLeft(knotsMs, untilMs), px };
}
