import type { Interval } from '../../../analysis/types.ts';
import { roundestBetween } from '../../timeline/layout/roundest.ts';
import type { TimeScale } from '../../timeline/layout/timeScale.ts';

/** What of a window is in hand. */
export type Part = 'from' | 'until' | 'whole';

const SNAP_PX = 2;

/** The roundest time near a place on the axis. */
export function timeAt(scale: TimeScale, x: number): number {
  return Math.max(roundestBetween(scale.ms(x - SNAP_PX), scale.ms(x + SNAP_PX)).ms, 0);
}

/** A new window, whichever way the pointer went. */
export function drawn(scale: TimeScale, startX: number, x: number): Interval {
  const [a, b] = [timeAt(scale, startX), timeAt(scale, x)];
  const fromMs = Math.min(a, b);
  return { fromMs, untilMs: Math.max(a, b, fromMs + 1) };
}

/**
 * A window after one of its parts is pulled from `startX` to `x`. The axis is elastic, so a window that is moved
 * keeps its duration rather than its width, and its start follows the pointer. An edge stops at the other.
 */
export function reshaped(
  scale: TimeScale,
  window: Interval,
  part: Part,
  startX: number,
  x: number,
): Interval {
  const { fromMs, untilMs } = window;
  if (Math.abs(x - startX) <= SNAP_PX) return window;
  const pulled = (ms: number | null) => timeAt(scale, ms === null ? x : scale.x(ms) + x - startX);
  switch (part) {
    case 'from':
      return { fromMs: Math.min(pulled(fromMs), (untilMs ?? Infinity) - 1), untilMs };
    case 'until':
      return { fromMs, untilMs: Math.max(pulled(untilMs), fromMs + 1) };
    case 'whole': {
      const startMs = pulled(fromMs);
      return { fromMs: startMs, untilMs: untilMs === null ? null : startMs + untilMs - fromMs };
    }
  }
}
