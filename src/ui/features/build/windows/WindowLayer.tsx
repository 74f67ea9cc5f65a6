import { faultClause } from '../../../../scenario/faults.ts';
import { useWorkbench } from '../../../state/store.ts';
import { intervalAttributes } from '../../../timeline/gestures/target.ts';
import type { ActorRow } from '../../../timeline/layout/actors.ts';
import type { PlotArea } from '../../../kit/geometry/plotArea.ts';
import { describeInterval } from '../../../timeline/marks/describeInterval.ts';
import { useBuilder } from '../../../state/builderStore.ts';
import { windowInRun } from '../../../state/changes/windows.ts';
import type { WindowsProps } from '../FaultWindows.tsx';
import { Readout } from './captions.tsx';
import { KeyHandles, type NamedWindow } from './KeyHandles.tsx';
import { timeOf } from './reshape.ts';
import { Surface } from './Surface.tsx';
import { useWindowDrag } from './useWindowDrag.ts';
import './windows.css';

/** Taller than the dots of a window's edges, which lie over its grips. */
const GRIP_REACH_PX = 17;
const GRIP_WIDTH_PX = 10;
const GRIP_BOX = { x: -GRIP_WIDTH_PX / 2, width: GRIP_WIDTH_PX };
const TIP_PX = 9;

/** The scenario's windows, and a bar for each lane that draws one. The narrowest bars come last, on top. */
function useWindows(rows: readonly ActorRow[]) {
  const analysis = useWorkbench((state) => state.analysis);
  const chosen = useBuilder(({ open, expanded }) =>
    open && expanded?.list === 'faults' ? expanded.index : undefined,
  );
  const windows = analysis.scenario.faults.map((fault, index): NamedWindow => ({
    index,
    label: faultClause(fault, analysis.run.config.cloud),
    ...windowInRun(analysis, index),
  }));
  const bars = rows.flatMap(({ actor, y, disturbances }) =>
    windows.flatMap((window) => {
      const bar = disturbances.find(
        ({ disturbance: { label, fromMs, untilMs } }) =>
          label === window.label && fromMs === window.fromMs && untilMs === window.untilMs,
      );
      return bar ? { key: `${actor.id} ${window.index}`, window, y, left: bar.left, right: bar.right } : [];
    }),
  );
  bars.sort(
    (a, b) =>
      b.right - b.left - (a.right - a.left) ||
      Number(a.window.index === chosen) - Number(b.window.index === chosen),
  );
  return { windows, chosen, bars };
}

type Bar = ReturnType<typeof useWindows>['bars'][number];

export function WindowLayer({ rows, area }: WindowsProps) {
  const { layer, inHand } = useWindowDrag(area);
  const { open, drawing } = useBuilder();
  const { windows, chosen, bars } = useWindows(rows);

  return (
    <g ref={layer} className="windows" data-building={open || undefined} data-drawing={drawing || undefined}>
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
          {gripsOf({ window, y, left, right }, area).map((grip) => (
            <g key={grip['data-part']} className="window-grip" {...grip}>
              <rect {...GRIP_BOX} y={-GRIP_REACH_PX} height={2 * GRIP_REACH_PX} />
              <line y1={3 - GRIP_REACH_PX} y2={GRIP_REACH_PX - 3} />
            </g>
          ))}
        </g>
      ))}
      {windows.map((window) => (
        <KeyHandles
          key={window.index}
          y={(bars.find((bar) => bar.window === window) ?? rows[0])?.y ?? 0}
          {...{ rows, area, window }}
        />
      ))}
      {drawing && <Surface rows={rows} area={area} kind={drawing} prompt={!inHand} />}
      {inHand && <Readout rows={rows} area={area} window={inHand} />}
    </g>
  );
}

/** The parts of each grip that stick out of the bar, where a label would otherwise take the press. */
export function GripTips({ rows, area }: WindowsProps) {
  const { layer, inHand } = useWindowDrag(area);
  const { bars } = useWindows(rows);
  return (
    <g ref={layer} className="window-tips">
      {bars.flatMap((bar) =>
        gripsOf(bar, area).map((grip) => (
          <g key={`${bar.key} ${grip['data-part']}`} {...grip}>
            <rect {...GRIP_BOX} y={-GRIP_REACH_PX} height={TIP_PX} />
            <rect {...GRIP_BOX} y={GRIP_REACH_PX - TIP_PX} height={TIP_PX} />
          </g>
        )),
      )}
      {inHand && <Readout rows={rows} area={area} window={inHand} />}
    </g>
  );
}

/** The attributes of a bar's grips. An end that is out of view has none. An endless window has one at the plot's side. */
function gripsOf({ window, y, left, right }: Omit<Bar, 'key'>, { scale, width }: PlotArea) {
  const inView = (ms: number | null) => ms === null || (scale.x(ms) >= 0 && scale.x(ms) <= width);
  const xOf = { from: left, until: Math.min(right, width - GRIP_WIDTH_PX / 2) };
  return (['from', 'until'] as const)
    .filter((part) => inView(timeOf(window, part)))
    .map((part) => ({
      'data-window': window.index,
      'data-part': part,
      transform: `translate(${xOf[part]},${y})`,
    }));
}
