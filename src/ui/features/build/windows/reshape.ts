import type { Interval } from '../../../../judge/types.ts';
import { roundestBetween } from '../../../kit/geometry/roundest.ts';
import type { TimeScale } from '../../../kit/geometry/timeScale.ts';
import { FIRST_WINDOW_MS } from '../../../state/changes/windows.ts';

/** What of a window is in hand. */
export const PARTS = ['whole', 'from', 'until'] as const;
export type Part = (typeof PARTS)[number];

const SNAP_PX = 2;

/** The roundest time near a place on the axis. */
function timeAt(scale: TimeScale, x: number): number {
  return Math.max(roundestBetween(scale.ms(x - SNAP_PX), scale.ms(x + SNAP_PX)).ms, 0);
}

/** A new window, whichever way the pointer went. */
export function drawn(scale: TimeScale, startX: number, x: number): Interval {
  const [a, b] = [timeAt(scale, startX), timeAt(scale, x)];
  const fromMs = Math.min(a, b);
  return { fromMs, untilMs: Math.max(a, b, fromMs + 1) };
}

/** The time that a part stands at. Null is the end of a window that has none. */
export function timeOf(window: Interval, part: Part): number | null {
  return part === 'until' ? window.untilMs : window.fromMs;
}

/** A window with one of its parts at `ms`. An edge stops at the other, and a moved window keeps its duration. */
function placed({ fromMs, untilMs }: Interval, part: Part, ms: number): Interval {
  const atMs = Math.max(ms, 0);
  switch (part) {
    case 'from':
      return { fromMs: Math.min(atMs, (untilMs ?? Infinity) - 1), untilMs };
    case 'until':
      return { fromMs, untilMs: Math.max(atMs, fromMs + 1) };
    case 'whole':
      return { fromMs: atMs, untilMs: untilMs === null ? null : atMs + untilMs - fromMs };
  }
}

/** A window after one of its parts is pulled from `startX` to `x`. The axis is elastic, so its width may change. */
export function reshaped(
  scale: TimeScale,
  window: Interval,
  part: Part,
  startX: number,
  x: number,
): Interval {
  if (Math.abs(x - startX) <= SNAP_PX) return window;
  const ms = timeOf(window, part);
  return placed(window, part, timeAt(scale, ms === null ? x : scale.x(ms) + x - startX));
}

const KEY_STEPS_MS: Readonly<Record<string, number | undefined>> = {
  ArrowLeft: -1000,
  ArrowDown: -1000,
  ArrowRight: 1000,
  ArrowUp: 1000,
  PageDown: -60_000,
  PageUp: 60_000,
};
const SHIFT_FACTOR = 10;

/** A window after a key is pressed on one of its parts, or nothing if that key is not for it. */
export function keyed(window: Interval, part: Part, key: string, shift: boolean): Interval | undefined {
  if (key === 'Home' && part !== 'until') return placed(window, part, 0);
  if (key === 'End' && part === 'until') return { ...window, untilMs: null };
  const stepMs = KEY_STEPS_MS[key];
  if (stepMs === undefined) return undefined;
  const ms = timeOf(window, part);
  if (ms !== null) return placed(window, part, ms + stepMs * (shift ? SHIFT_FACTOR : 1));
  return stepMs < 0 ? placed(window, part, window.fromMs + FIRST_WINDOW_MS) : window;
}
