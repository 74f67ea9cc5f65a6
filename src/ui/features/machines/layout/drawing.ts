import type { ChartState } from '../../../../explain/charts/chart.ts';
import type { Caption } from './captions.ts';
import type { Link } from './links.ts';

export const STATE_PADDING = { x: 10, y: 6 } as const;
export const LABEL_PADDING = { x: 5, y: 2 } as const;
/** The room to the left of an initial state for its marker. */
export const MARKER_WIDTH = 24;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface StateBox extends Box {
  readonly state: ChartState;
  readonly caption: Caption;
  /** True for one of the parts of a parallel state. */
  readonly isRegion: boolean;
}

export interface LabelBox extends Box {
  readonly link: Link;
}

/** A straight, upright piece of an arrow. Arrows bend only between their segments, where there is nothing to hit. */
export interface Segment {
  readonly link: Link;
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
}

/** One state with all that is in it, measured from its own top left corner. */
export interface Drawing {
  readonly width: number;
  readonly height: number;
  /** Outer ones first. */
  readonly states: readonly StateBox[];
  readonly labels: readonly LabelBox[];
  readonly segments: readonly Segment[];
  /** Where each link to or from a state within it crosses its border. */
  readonly ports: ReadonlyMap<Link, number>;
}

export function moved({ states, labels, segments }: Drawing, dx: number, dy: number) {
  const move = <Item extends Box>(box: Item): Item => ({ ...box, x: box.x + dx, y: box.y + dy });
  return {
    states: states.map(move),
    labels: labels.map(move),
    segments: segments.map(({ link, x, top, bottom }) => ({
      link,
      x: x + dx,
      top: top + dy,
      bottom: bottom + dy,
    })),
  };
}

export function headerHeight({ height }: Caption): number {
  return height === 0 ? 0 : height + 2 * STATE_PADDING.y;
}
