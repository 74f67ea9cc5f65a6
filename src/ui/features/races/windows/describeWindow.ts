import type { RaceWindow } from '../../../../search/windows.ts';
import { describeWidth, formatEdge } from '../../../../search/words.ts';

/** Where a window lies and how wide it is. */
export function describeWindow(window: RaceWindow, windows: readonly RaceWindow[]): string {
  const width = describeWidth(window, windows);
  if (windows.length === 1) return width;
  return window === windows.at(-1)
    ? `from ${formatEdge(window.fromMs)}, ${width}`
    : `${formatEdge(window.fromMs)} to ${formatEdge(window.toMs)}, ${width}`;
}
