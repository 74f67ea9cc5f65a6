import { useRef } from 'react';
import { formatInstant } from '../../scenario/wall-clock.ts';
import { useWorkbench } from '../state/store.ts';
import { useScrub } from './gestures/useScrub.ts';
import { clamp, overlaps, type PlotArea } from '../kit/geometry/plotArea.ts';
import type { Ruler } from './layout/ticks.ts';
import { memoMark } from './marks/memoMark.ts';

export const AXIS_PX = 27;
const PILL_PADDING = 7;

export function Axis({ area, ruler }: { readonly area: PlotArea; readonly ruler: Ruler }) {
  const svg = useRef<SVGSVGElement>(null);
  useScrub(svg, area);
  const playheadMs = useWorkbench((state) => state.playheadMs);
  const endMs = useWorkbench((state) => state.analysis.endMs);
  const startsAt = useWorkbench((state) => state.scenario.startsAt);

  const text = formatInstant({ startsAt }, playheadMs);
  const size = area.measure(text, true) + 2 * PILL_PADDING;
  const left = clamp(area.scale.x(playheadMs) - size / 2, 0, area.width - size);
  const pill = { left, right: left + size };

  return (
    <svg
      ref={svg}
      className="axis"
      width={area.width}
      height={AXIS_PX}
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={Math.max(endMs, playheadMs)}
      aria-valuenow={playheadMs}
      aria-valuetext={text}
    >
      {ruler.ticks
        .filter((tick) => !overlaps(tick, pill, 3))
        .map((tick) => (
          <TickText key={`${tick.kind} ${tick.x}`} tick={tick} />
        ))}
      <rect className="pill" x={left} y={4} width={size} height={20} rx={5} />
      <text className="pill-text strong" x={left + PILL_PADDING} y={18}>
        {text}
      </text>
    </svg>
  );
}

export const TickText = memoMark(function TickText({ tick }: { readonly tick: Ruler['ticks'][number] }) {
  return (
    <text className={`tick-${tick.kind}`} x={tick.left} y={18}>
      {tick.text}
    </text>
  );
});
