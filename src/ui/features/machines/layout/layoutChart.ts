import { pairs } from 'd3-array';
import type { ChartState } from '../../../../explain/charts/chart.ts';
import type { TextStyle } from './captions.ts';
import type { Box, Drawing, Segment } from './drawing.ts';
import { drawState } from './drawState.ts';
import { linksOf, type Link } from './links.ts';

export interface Arrow {
  readonly link: Link;
  /** From the source to the target. Each two in a row are joined by a line or an upright S. */
  readonly points: readonly Pick<Box, 'x' | 'y'>[];
}

export interface ChartLayout extends Pick<Drawing, 'width' | 'height' | 'states' | 'labels'> {
  readonly arrows: readonly Arrow[];
}

function arrowOf(link: Link, segments: readonly Segment[]): Arrow {
  const points = segments
    .filter((segment) => segment.link === link)
    .toSorted((a, b) => a.top - b.top || a.bottom - b.bottom)
    .flatMap(({ x, top, bottom }) => [top, bottom].map((y) => ({ x, y })));
  return { link, points: link.source === link.upper ? points : points.toReversed() };
}

export function layoutChart(chart: ChartState, textStyle: TextStyle): ChartLayout {
  const links = linksOf(chart, textStyle);
  const { width, height, states, labels, segments } = drawState(chart, null, links, textStyle);
  return { width, height, states, labels, arrows: links.map((link) => arrowOf(link, segments)) };
}

function at(x: number, y: number): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

export function pathOf({ points }: Arrow): string {
  const curves = pairs(points).map(([from, to]) => {
    const middle = (from.y + to.y) / 2;
    return `C${at(from.x, middle)} ${at(to.x, middle)} ${at(to.x, to.y)}`;
  });
  return `M${at(points[0]?.x ?? 0, points[0]?.y ?? 0)}${curves.join('')}`;
}
