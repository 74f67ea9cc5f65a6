import { useRef } from 'react';
import { faultClause } from '../../../analysis/narration/script-stories.ts';
import type { Interval } from '../../../analysis/types.ts';
import { useWorkbench } from '../../store.ts';
import { intervalAttributes } from '../../timeline/gestures/target.ts';
import type { ActorRow } from '../../timeline/layout/actors.ts';
import { describeInterval } from '../../timeline/marks/describeInterval.ts';
import { useBuilder } from '../builderStore.ts';
import { windowInRun } from '../changes/windows.ts';
import type { WindowsProps } from '../FaultWindows.tsx';
import { Readout } from './captions.tsx';
import { KeyHandles } from './KeyHandles.tsx';
import type { Part } from './reshape.ts';
import { Surface } from './Surface.tsx';
import { useWindowDrag } from './useWindowDrag.ts';
import './windows.css';

/** Taller than the dots of a window's edges, which lie over its grips. */
const GRIP_REACH_PX = 17;
const GRIP_WIDTH_PX = 10;

interface Window extends Interval {
  readonly index: number;
  readonly label: string;
}

/** Each window as it is drawn on each lane. The narrowest come last, on top. */
function placedWindows(windows: readonly Window[], rows: readonly ActorRow[], chosen: number | undefined) {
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
  const windows = analysis.scenario.faults.map((fault, index): Window => ({
    index,
    label: faultClause(fault),
    ...windowInRun(analysis, index),
  }));
  const bars = placedWindows(windows, rows, chosen);
  const inView = (x: number) => x >= 0 && x <= frame.width;

  return (
    <g ref={layer} className="windows" data-building={open || undefined}>
      {bars.map(({ key, window, y, left, right }) => (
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
      {windows.map((window) => (
        <KeyHandles
          key={window.index}
          index={window.index}
          label={window.label}
          y={(bars.find((bar) => bar.window === window) ?? rows[0])?.y ?? 0}
          {...{ rows, frame, window }}
        />
      ))}
      {drawing && <Surface rows={rows} frame={frame} kind={drawing} prompt={!inHand} />}
      {inHand && <Readout rows={rows} frame={frame} window={inHand} />}
    </g>
  );
}

interface GripProps {
  readonly index: number;
  readonly part: Part;
  readonly x: number;
  readonly y: number;
}

function Grip({ index, part, x, y }: GripProps) {
  return (
    <g className="window-grip" data-window={index} data-part={part} transform={`translate(${x},${y})`}>
      <rect x={-GRIP_WIDTH_PX / 2} y={-GRIP_REACH_PX} width={GRIP_WIDTH_PX} height={2 * GRIP_REACH_PX} />
      <line y1={3 - GRIP_REACH_PX} y2={GRIP_REACH_PX - 3} />
    </g>
  );
}
