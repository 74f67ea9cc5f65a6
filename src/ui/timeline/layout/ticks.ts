import { bisectRight, extent, group, pairs, range } from 'd3-array';
import { exactTime, formatSpan } from '../../../scenario/text.ts';
import { clockStartMs, clockTime } from '../../../scenario/wall-clock.ts';
import type { ElasticAxis } from './elasticAxis.ts';
import { clamp, overlaps, rounded, type Extent, type PlotArea } from '../../kit/geometry/plotArea.ts';
import { roundestBetween } from '../../kit/geometry/roundest.ts';

const SAMPLE_PX = 12;
const TICK_GAP_PX = 22;
const SQUEEZED_FROM_MS = 10_000;
const SQUEEZED_MS_PER_PX = 250;
/** Only so many squeezes are labelled ahead of the ticks, so that the axis still tells the time. */
const SQUEEZES_BEFORE_TIMES = 3;

export interface Tick extends Extent {
  readonly kind: 'time' | 'squeeze' | 'tail';
  readonly x: number;
  readonly text: string;
}

export interface Squeeze extends Extent {
  readonly lengthMs: number;
}

export interface Ruler {
  readonly ticks: readonly Tick[];
  readonly squeezes: readonly Squeeze[];
  /** Where the stub begins, if it is in view. */
  readonly tailX: number | null;
}

/** With `startsAt`, the ticks stand at round times of day. */
export function ruler(area: PlotArea, axis: ElasticAxis, tailText: string, startsAt?: string): Ruler {
  const { scale, width, measure } = area;
  const startMs = startsAt ? clockStartMs(startsAt) : 0;
  const textAt = (ms: number) => (startsAt ? clockTime(startsAt, ms) : exactTime(ms));
  const tailX = rounded(Math.max(scale.x(axis.tailMs), 0));
  const squeezes = axis.isTrueScale ? [] : squeezesOf(axis, area);

  const ticks: Tick[] = [];
  const offer = (kind: Tick['kind'], x: number, text: string, gap: number) => {
    const size = measure(text);
    const left = rounded(clamp(x - size / 2, 0, width - size));
    const tick = { kind, x: rounded(x), text, left, right: left + size };
    const clear = (other: Tick) => !overlaps(tick, other, other.kind === 'time' ? gap : 10);
    const fits = x >= 0 && x <= width && ticks.every(clear);
    if (fits) ticks.push(tick);
    return fits;
  };

  // A squeeze's length reads as a jump, which a time in its midst would contradict.
  const named: Squeeze[] = [];
  const isWithin = (x: number, { left, right }: Squeeze) => left + 1 < x && x < right - 1;
  const offerSqueeze = (squeeze: Squeeze) => {
    if (ticks.some(({ kind, x }) => kind === 'time' && isWithin(x, squeeze))) return;
    const { left, right, lengthMs } = squeeze;
    if (offer('squeeze', (left + right) / 2, `+${roughly(lengthMs)}`, 10)) named.push(squeeze);
  };
  const longestFirst = squeezes.toSorted((a, b) => b.lengthMs - a.lengthMs);
  const roundestFirst = range(0, tailX, SAMPLE_PX)
    .filter((x) => x < width)
    .map((x) => roundestBetween(startMs + scale.ms(x), startMs + scale.ms(x + SAMPLE_PX)))
    .map(({ ms, stepMs }) => ({ ms: ms - startMs, stepMs }))
    .filter(({ ms }) => ms > 0)
    .sort((a, b) => b.stepMs - a.stepMs);

  if (tailX < width) offer('tail', (tailX + width) / 2, tailText, 0);
  offer('time', scale.x(0), textAt(0), 0);
  longestFirst.slice(0, SQUEEZES_BEFORE_TIMES).forEach(offerSqueeze);
  for (const { ms } of roundestFirst)
    if (!named.some((squeeze) => isWithin(scale.x(ms), squeeze)))
      offer('time', scale.x(ms), textAt(ms), TICK_GAP_PX);
  longestFirst.slice(SQUEEZES_BEFORE_TIMES).forEach(offerSqueeze);

  return { ticks, squeezes, tailX: tailX < width ? tailX : null };
}

/** One mark for all the long, narrow gaps between two landmarks. */
function squeezesOf({ knotsMs, tailMs, landmarksMs }: ElasticAxis, { scale, width }: PlotArea): Squeeze[] {
  const gaps = pairs(knotsMs.filter((ms) => ms <= tailMs)).filter(
    ([from, until]) =>
      until - from >= Math.max(SQUEEZED_FROM_MS, (scale.x(until) - scale.x(from)) * SQUEEZED_MS_PER_PX),
  );
  return [...group(gaps, ([from]) => bisectRight(landmarksMs, from)).values()]
    .map((members) => {
      const [fromMs = 0, untilMs = 0] = extent(members.flat());
      return { left: scale.x(fromMs), right: scale.x(untilMs), lengthMs: untilMs - fromMs };
    })
    .filter(({ left, right }) => left >= 0 && right <= width);
}

function roughly(ms: number): string {
  const stepMs = ms < 120_000 ? 1000 : 60_000;
  return formatSpan(Math.round(ms / stepMs) * stepMs);
}
