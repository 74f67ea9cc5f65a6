import { pairs } from 'd3-array';
import { datedTime } from '../../../import/observed-run/times.ts';
import type { Mark } from '../../../import/observed-run/types.ts';
import { formatSpan } from '../../../scenario/text.ts';
import { clamp, overlaps, type PlotArea } from '../../kit/geometry/plotArea.ts';
import type { Ruler, Squeeze, Tick } from '../../timeline/layout/ticks.ts';

const SQUEEZED_FROM_MS = 10_000;
const SQUEEZED_MS_PER_PX = 250;
const TICK_GAP_PX = 14;
const BEFORE_MARK_PX = 10;

export interface LogRuler extends Ruler {
  /** Where the time between two marks is not known. */
  readonly breaks: readonly number[];
}

/** Ticks stand at the lines' own times of day, so that each can be found in the logs. No other time is claimed. */
export function logRuler(marks: readonly Mark[], { scale, width, measure }: PlotArea): LogRuler {
  const logged = marks.filter(({ basis }) => basis !== 'simulated');
  const ticks: Tick[] = [];
  const offer = (kind: Tick['kind'], x: number, text: string) => {
    const left = clamp(x - measure(text) / 2, 0, width - measure(text));
    const tick = { kind, x, text, left, right: left + measure(text) };
    const isRepeat = kind === 'time' && ticks.some((other) => other.text === text);
    if (!isRepeat && !ticks.some((other) => overlaps(tick, other, TICK_GAP_PX))) ticks.push(tick);
  };

  const squeezes: (Squeeze & { readonly exact: boolean })[] = [];
  const breaks: number[] = [];
  for (const [from, until] of pairs(logged)) {
    const [left, right, lengthMs] = [scale.x(from.atMs), scale.x(until.atMs), until.atMs - from.atMs];
    if (from.timeline === null || from.timeline !== until.timeline) {
      const hasBreak = from.timeline !== null || until.timeline !== null || until.basis === 'snapshot';
      if (hasBreak && from.basis !== 'snapshot')
        breaks.push(Math.max(right - BEFORE_MARK_PX, (left + right) / 2));
    } else if (lengthMs >= Math.max(SQUEEZED_FROM_MS, (right - left) * SQUEEZED_MS_PER_PX))
      squeezes.push({ left, right, lengthMs, exact: from.time !== null });
  }

  const offerTime = (mark: Mark) => {
    const text = datedTime(mark)?.slice(0, -'.mmm'.length);
    if (text) offer('time', scale.x(mark.atMs), text);
  };
  logged.slice(0, 1).forEach(offerTime);
  for (const { left, right, lengthMs, exact } of squeezes.toSorted((a, b) => b.lengthMs - a.lengthMs))
    offer(
      'squeeze',
      (left + right) / 2,
      `${exact ? '+' : 'about '}${formatSpan(Math.round(lengthMs / 1000) * 1000)}`,
    );
  logged.forEach(offerTime);
  for (const x of breaks) offer('squeeze', x, 'gap unknown');
  return { ticks, squeezes, breaks, tailX: null };
}
