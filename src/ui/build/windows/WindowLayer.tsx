import { useEffect, useRef } from 'react';
import { faultClause } from '../../../analysis/narration/script-stories.ts';
import type { Analysis, Interval } from '../../../analysis/types.ts';
import { useWorkbench } from '../../store.ts';
import { intervalAttributes } from '../../timeline/gestures/target.ts';
import type { ActorRow } from '../../timeline/layout/actors.ts';
import { clamp, extentOf } from '../../timeline/layout/frame.ts';
import { describeInterval } from '../../timeline/marks/describeInterval.ts';
import { useBuilder } from '../builderStore.ts';
import { windowInRun } from '../changes/windows.ts';
import type { WindowsProps } from '../FaultWindows.tsx';
import { kindTitle } from '../forms/words.ts';
import { useWindowDrag } from './useWindowDrag.ts';
import './windows.css';

/** Taller than the dots of a window's edges, which lie over its grips. */
const GRIP_REACH_PX = 17;
const GRIP_WIDTH_PX = 10;

/** Each window as it is drawn on each lane, with its place in the scenario. The narrowest come last, on top. */
function placedWindows(analysis: Analysis, rows: readonly ActorRow[], chosen: number | undefined) {
  const windows = analysis.scenario.faults.map((fault, index) => ({
    index,
    label: faultClause(fault),
    ...windowInRun(analysis, index),
  }));
  return rows
    .flatMap(({ actor, y, disturbances }) =>
      windows.flatMap((window) => {
        const bar = disturbances.find(
          ({ disturbance: { label, fromMs, untilMs } }) =>
            label === window.label && fromMs === window.fromMs && untilMs === window.untilMs,
        );
        return bar
          ? [{ key: `${actor.id} ${window.index}`, window, y, left: bar.left, right: bar.right }]
          : [];
      }),
    )
    .sort(
      (a, b) =>
        b.right - b.left - (a.right - a.left) ||
        Number(a.window.index === chosen) - Number(b.window.index === chosen),
    );
}

export function WindowLayer({ rows, frame }: WindowsProps) {
  const layer = useRef<SVGGElement>(null);
  const inHand = useWindowDrag(layer, frame);
  const analysis = useWorkbench((state) => state.analysis);
  const { open, drawing, expanded } = useBuilder();
  const chosen = open && expanded?.list === 'faults' ? expanded.index : undefined;
  const inView = (x: number) => x >= 0 && x <= frame.width;

  return (
    <g ref={layer} className="windows" data-building={open || undefined} aria-hidden>
      {placedWindows(analysis, rows, chosen).map(({ key, window, y, left, right }) => (
        <g
          key={key}
          className="window"
          data-chosen={window.index === chosen || undefined}
          data-preview={`${window.label}\n${describeInterval(window)}\nDrag it, or either end.`}
          {...intervalAttributes(window)}
        >
          <rect
            data-window={window.index}
            data-part="whole"
            x={left}
            y={y - 9}
            width={Math.max(right - left, 2)}
            height={18}
            rx={3}
          />
          {inView(frame.scale.x(window.fromMs)) && <Grip index={window.index} part="from" x={left} y={y} />}
          {(window.untilMs === null || inView(frame.scale.x(window.untilMs))) && (
            <Grip
              index={window.index}
              part="until"
              x={Math.min(right, frame.width - GRIP_WIDTH_PX / 2)}
              y={y}
            />
          )}
        </g>
      ))}
      {drawing && <Surface rows={rows} frame={frame} kind={drawing} prompt={!inHand} />}
      {inHand && <Readout rows={rows} frame={frame} window={inHand} />}
    </g>
  );
}

function Grip({
  index,
  part,
  x,
  y,
}: {
  readonly index: number;
  readonly part: string;
  readonly x: number;
  readonly y: number;
}) {
  return (
    <g className="window-grip" data-window={index} data-part={part} transform={`translate(${x},${y})`}>
      <rect x={-GRIP_WIDTH_PX / 2} y={-GRIP_REACH_PX} width={GRIP_WIDTH_PX} height={2 * GRIP_REACH_PX} />
      <line y1={3 - GRIP_REACH_PX} y2={GRIP_REACH_PX - 3} />
    </g>
  );
}

function Caption({
  x,
  y,
  text,
  frame,
}: { readonly x: number; readonly y: number; readonly text: string } & Pick<WindowsProps, 'frame'>) {
  const half = frame.measure(text, true) / 2 + 10;
  return (
    <g className="window-caption" transform={`translate(${clamp(x, half, frame.width - half)},${y})`}>
      <rect x={-half} y={-10} width={2 * half} height={20} rx={5} />
      <text>{text}</text>
    </g>
  );
}

/** While a window waits to be drawn, all the actors' lanes take the drag. */
function Surface({
  rows,
  frame,
  kind,
  prompt,
}: WindowsProps & { readonly kind: string; readonly prompt: boolean }) {
  useEffect(() => {
    const stop = ({ key }: KeyboardEvent) => {
      if (key === 'Escape') useBuilder.setState({ drawing: null });
    };
    window.addEventListener('keydown', stop);
    return () => window.removeEventListener('keydown', stop);
  }, []);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return null;
  const text = `${kindTitle(kind)}: drag sideways here, from its start to its end. Esc cancels.`;
  return (
    <>
      <rect
        className="window-surface"
        x={1}
        y={first.top}
        width={frame.width - 2}
        height={last.top + last.height - first.top - 1}
        rx={6}
      />
      {prompt && <Caption x={frame.width / 2} y={first.top - 6} text={text} frame={frame} />}
    </>
  );
}

/** The window in hand across all lanes, to line it up with their events, and its times in words. */
function Readout({ rows, frame, window }: WindowsProps & { readonly window: Interval }) {
  const extent = extentOf(window, frame);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!extent || !first || !last) return null;
  const { left, right } = extent;
  return (
    <>
      <rect
        className="window-band"
        x={left}
        y={first.top}
        width={right - left}
        height={last.top + last.height - first.top}
      />
      <Caption x={(left + right) / 2} y={first.top - 6} text={describeInterval(window)} frame={frame} />
    </>
  );
}
