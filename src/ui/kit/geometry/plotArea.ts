import type { Interval } from '../../../judge/types.ts';
import type { Measure } from './text.ts';
import type { TimeScale } from './timeScale.ts';

/** What every part of the layout draws against. */
export interface PlotArea {
  readonly scale: TimeScale;
  readonly width: number;
  /** 1 when the whole run fits. */
  readonly zoom: number;
  readonly measure: Measure;
}

export interface Extent {
  readonly left: number;
  readonly right: number;
}

/** A stretch of the picture from top to bottom. */
export interface Strip {
  readonly top: number;
  readonly bottom: number;
}

export function meets(a: Strip, b: Strip): boolean {
  return a.top < b.bottom && b.top < a.bottom;
}

export function rounded(px: number): number {
  return Math.round(px * 10) / 10;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function overlaps(a: Extent, b: Extent, gap = 0): boolean {
  return a.left < b.right + gap && b.left < a.right + gap;
}

/** The visible part of an interval, or null if none of it shows. */
export function extentOf({ fromMs, untilMs }: Interval, { scale, width }: PlotArea): Extent | null {
  const left = Math.max(scale.x(fromMs), 0);
  const right = untilMs === null ? width : Math.min(scale.x(untilMs), width);
  return right > left ? { left: rounded(left), right: rounded(right) } : null;
}
