import type { RaceWindow } from '../../search/windows.ts';
import type { Extent } from '../kit/geometry/plotArea.ts';
import type { TimeScale } from '../kit/geometry/timeScale.ts';

/** A window of a few milliseconds must still be seen, and be there to point at. */
const NARROWEST_PX = 4;

export function lengthOf({ fromMs, toMs }: RaceWindow): number {
  return toMs - fromMs;
}

/** Where a window is drawn. */
export function extentOf({ fromMs, toMs }: RaceWindow, scale: TimeScale): Extent {
  const [from, to] = [scale.x(fromMs), scale.x(toMs + 1)];
  const spare = Math.max(NARROWEST_PX - (to - from), 0) / 2;
  return { left: from - spare, right: to + spare };
}

/** The window that shows at `x`. Narrow ones are drawn over their neighbours. */
export function windowAt(
  windows: readonly RaceWindow[],
  scale: TimeScale,
  x: number,
): RaceWindow | undefined {
  const under = windows
    .map((window) => ({ window, ...extentOf(window, scale) }))
    .filter(({ left, right }) => left <= x && x < right);
  const [top] = under.sort(
    (a, b) => Math.round(a.right - a.left - (b.right - b.left)) || lengthOf(a.window) - lengthOf(b.window),
  );
  return top?.window;
}
