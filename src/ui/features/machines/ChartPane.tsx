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
const MARGIN_PX = 16;

type Range = readonly [from: number, until: number];

/** How far to scroll along one axis to show all of `wanted` or, if that is too large, `needed`. */
function scrollDistance(view: Range, wanted: Range, needed: Range) {
  const room = view[1] - view[0] - 2 * MARGIN_PX;
  const [from, until] = wanted[1] - wanted[0] <= room ? wanted : needed;
  const isInView = from >= view[0] && until <= view[1];
  return isInView ? 0 : (from + until - view[0] - view[1]) / 2;
}

function boundsOf(pane: HTMLElement, selector: string, most = Infinity) {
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
  // A finished operation or an idle reconciler is back in its initial state, so the condition it took is shown instead.
  const ended = pane.querySelector(`${active}:not(:has(.chart-start))`) === null;
  const decision = ended ? boundsOf(pane, 'text[data-role="condition"][data-taken="true"]') : undefined;
  const fits = decision && decision.x[1] - decision.x[0] <= pane.clientWidth;
  const needed = (fits ? decision : undefined) ?? boundsOf(pane, active, 1) ?? boundsOf(pane, '.chart-start');
  if (!needed) return;
  const wanted = boundsOf(pane, `${active}, text[data-taken="true"]`) ?? needed;
  const { left, top } = pane.getBoundingClientRect();
  pane.scrollBy(
    scrollDistance([left, left + pane.clientWidth], wanted.x, needed.x),
    scrollDistance([top, top + pane.clientHeight], wanted.y, needed.y),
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
  const container = useRef<HTMLDivElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const room = useSize(container);
  const size = sizeOf(layout);
  const fit = Math.min((room.width - MARGIN_PX) / size.width, (room.height - MARGIN_PX) / size.height);
  const scale = Math.max(overview ? 0 : LEAST_SCALE, Math.min(MOST_SCALE, fit));
  useLayoutEffect(() => {
    if (pane.current) bringIntoView(pane.current);
  }, [layout, highlights, room, overview]);
  return (
    <div ref={container} className="chart-frame">
      <div ref={pane} className="chart-pane" tabIndex={0} role="group" aria-label="Statechart">
        <Chart layout={layout} title={title} scale={scale} {...highlights} />
      </div>
    </div>
  );
}
