import type { Interval } from '../../../../judge/types.ts';
import { clamp, extentOf } from '../../../kit/geometry/plotArea.ts';
import { describeInterval } from '../../../timeline/marks/describeInterval.ts';
import type { WindowsProps } from '../FaultWindows.tsx';

const CAPTION_PX = 18;

/** The stretch of the plot that the actors' lanes take. */
export function lanesBox(rows: WindowsProps['rows']): { y: number; height: number } {
  const [first, last] = [rows[0], rows.at(-1)];
  return first && last ? { y: first.top, height: last.top + last.height - first.top } : { y: 0, height: 0 };
}

interface CaptionProps extends WindowsProps {
  readonly x: number;
  readonly text: string;
}

/** A line of text just above the actors' lanes, where no label goes. */
export function Caption({ rows, area, x, text }: CaptionProps) {
  const half = area.measure(text, true) / 2 + 10;
  const place = [clamp(x, half, area.width - half), lanesBox(rows).y - CAPTION_PX / 2];
  return (
    <g className="window-caption" transform={`translate(${place.join()})`} aria-hidden>
      <rect x={-half} y={-CAPTION_PX / 2} width={2 * half} height={CAPTION_PX} rx={5} />
      <text>{text}</text>
    </g>
  );
}

interface ReadoutProps extends WindowsProps {
  readonly window: Interval;
  readonly help?: string;
}

/** The window in hand across all lanes, to line it up with their events, and its times in words. */
export function Readout({ rows, area, window, help }: ReadoutProps) {
  const extent = extentOf(window, area);
  if (!extent) return null;
  const { left, right } = extent;
  const text = [describeInterval(window), help].filter(Boolean).join(' · ');
  return (
    <>
      <rect className="window-band" x={left} width={right - left} {...lanesBox(rows)} />
      <Caption x={(left + right) / 2} {...{ rows, area, text }} />
    </>
  );
}
