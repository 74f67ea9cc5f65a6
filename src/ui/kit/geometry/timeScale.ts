import { bisect } from 'd3-array';

/** A piecewise linear map between virtual time and pixels. It carries on in a straight line past both ends. */
export interface TimeScale {
  readonly x: (ms: number) => number;
  readonly ms: (x: number) => number;
  /** The times at which its slope changes, in order. */
  readonly knotsMs: readonly number[];
}

export interface TimeRange {
  readonly fromMs: number;
  readonly untilMs: number;
}

/** d3's `scaleLinear` does this too, but brings 4 kB of number formats and ticks to the first screen. */
function linear(from: readonly number[], to: readonly number[]) {
  return (value: number) => {
    const end = bisect(from, value, 1, from.length - 1);
    const [low = 0, high = 0, start = 0, stop = 0] = [from[end - 1], from[end], to[end - 1], to[end]];
    const share = low === high ? 0.5 : (value - low) / (high - low);
    return start * (1 - share) + stop * share;
  };
}

export function timeScale(knotsMs: readonly number[], xs: readonly number[]): TimeScale {
  return { x: linear(knotsMs, xs), ms: linear(xs, knotsMs), knotsMs };
}

/** The same scale, enlarged so that the pixels from `left` to `right` fill `width`. */
export function zoomedTo(scale: TimeScale, left: number, right: number, width: number): TimeScale {
  const enlarge = linear([left, right], [0, width]);
  return timeScale(
    scale.knotsMs,
    scale.knotsMs.map((ms) => enlarge(scale.x(ms))),
  );
}

/** A scale that is `progress` of the way from one to the other, to carry the eye between them. */
export function blended(from: TimeScale, to: TimeScale, progress: number, width: number): TimeScale {
  const knotsMs = [...new Set([...from.knotsMs, ...to.knotsMs])].sort((a, b) => a - b);
  // What lies far outside the old picture comes in from its edge, instead of crossing it in one frame.
  const near = (x: number) => Math.min(Math.max(x, -width), 1.2 * width);
  return timeScale(
    knotsMs,
    knotsMs.map((ms) => near(from.x(ms)) * (1 - progress) + to.x(ms) * progress),
  );
}
