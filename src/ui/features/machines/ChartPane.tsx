import { useLayoutEffect, useMemo, useRef } from 'react';
import type { ChartState } from '../../../explain/charts/chart.ts';
import { useSize } from '../../kit/useSize.ts';
import { measure } from '../../kit/measure.ts';
import { Chart, sizeOf, type Highlights } from './Chart.tsx';
import { layoutChart } from './layout/layoutChart.ts';
import { useMachines } from './machinesStore.ts';

/** Below this the text would be under 10 px, so the chart scrolls instead. */
const LEAST_SCALE = 0.87;
const MOST_SCALE = 1.15;
const BREATHING_ROOM = 16;

type Range = readonly [from: number, until: number];

/** How far to scroll along one axis to show all of `wanted` or, if that is too large, `needed`. */
function shortfall(view: Range, wanted: Range, needed: Range) {
  const room = view[1] - view[0] - 2 * BREATHING_ROOM;
  const [from, until] = wanted[1] - wanted[0] <= room ? wanted : needed;
  const isInView = from >= view[0] && until <= view[1];
  return isInView ? 0 : (from + until - view[0] - view[1]) / 2;
}

function around(pane: HTMLElement, selector: string, most = Infinity) {
  const boxes = [...pane.querySelectorAll(selector)]
    .slice(0, most)
    .map((element) => element.getBoundingClientRect());
  if (boxes.length === 0) return undefined;
  return {
    x: [Math.min(...boxes.map(({ left }) => left)), Math.max(...boxes.map(({ right }) => right))],
    y: [Math.min(...boxes.map(({ top }) => top)), Math.max(...boxes.map(({ bottom }) => bottom))],
  } as const;
}

function bringIntoView(pane: HTMLElement): void {
  const active = '[data-shape="leaf"][data-active="true"]';
  // An operation that has ended is back at its start, and a reconciler at rest. The decision on the way says more.
  const ended = pane.querySelector(`${active} .chart-start`) !== null;
  const decision = ended ? around(pane, 'text[data-role="condition"][data-taken="true"]') : undefined;
  const needed = decision ?? around(pane, active, 1) ?? around(pane, '.chart-start');
  if (!needed) return;
  const wanted = around(pane, `${active}, text[data-taken="true"]`) ?? needed;
  const { left, top } = pane.getBoundingClientRect();
  pane.scrollBy(
    shortfall([left, left + pane.clientWidth], wanted.x, needed.x),
    shortfall([top, top + pane.clientHeight], wanted.y, needed.y),
  );
}

interface ChartPaneProps {
  readonly chart: ChartState;
  readonly title: string;
  readonly highlights: Highlights;
}

/** Fits a chart as far as its text stays readable, and keeps what has just happened in view. */
export function ChartPane({ chart, title, highlights }: ChartPaneProps) {
  const { showActions, overview } = useMachines();
  const layout = useMemo(() => layoutChart(chart, { measure, showActions }), [chart, showActions]);
  const frame = useRef<HTMLDivElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const room = useSize(frame);
  const size = sizeOf(layout);
  const fit = Math.min(
    (room.width - BREATHING_ROOM) / size.width,
    (room.height - BREATHING_ROOM) / size.height,
  );
  const scale = Math.max(overview ? 0 : LEAST_SCALE, Math.min(MOST_SCALE, fit));
  useLayoutEffect(() => {
    if (pane.current) bringIntoView(pane.current);
  }, [layout, highlights, room, overview]);
  return (
    <div ref={frame} className="chart-frame">
      <div ref={pane} className="chart-pane" tabIndex={0} role="group" aria-label="Statechart">
        <Chart layout={layout} title={title} scale={scale} {...highlights} />
      </div>
    </div>
  );
}
