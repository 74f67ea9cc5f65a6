import { useCompare } from '../../state/compareStore.ts';
import { clamp, type Extent, type PlotArea } from '../../kit/geometry/plotArea.ts';

const TEXT = 'first difference';
const PADDING = 6;

interface FirstDifferenceProps {
  readonly area: PlotArea;
  readonly height: number;
  /** Where its flag goes: the strip beside the heading of the events, which no label uses. */
  readonly flagTop: number;
}

/** The room that its flag takes, or null while it is out of view. */
export function firstDifferenceFlag(atMs: number, area: PlotArea): Extent | null {
  const x = area.scale.x(atMs);
  const size = area.measure(TEXT, true) + 2 * PADDING;
  const left = clamp(x - size / 2, 0, area.width - size);
  return x < 0 || x > area.width ? null : { left, right: left + size };
}

export function FirstDifference({ area, height, flagTop }: FirstDifferenceProps) {
  const first = useCompare((state) => state.pairing?.first);
  const flag = first && firstDifferenceFlag(first.atMs, area);
  if (!first || !flag) return null;
  const x = area.scale.x(first.atMs);
  const { left, right } = flag;
  return (
    <g className="first-difference" data-at-ms={first.atMs} data-preview={first.sentence}>
      <line x1={x} x2={x} y2={height} />
      <rect x={left} y={flagTop} width={right - left} height={17} rx={4} />
      <text className="strong" x={left + PADDING} y={flagTop + 12.5}>
        {TEXT}
      </text>
    </g>
  );
}
