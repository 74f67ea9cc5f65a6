import { useCompare } from '../../state/compareStore.ts';
import { clamp, type PlotArea } from '../../kit/geometry/plotArea.ts';

const TEXT = 'first difference';
const PADDING = 6;

interface FirstDifferenceProps {
  readonly area: PlotArea;
  readonly height: number;
  /** Where its flag goes: the strip beside the heading of the events, which nothing else uses. */
  readonly flagTop: number;
}

export function FirstDifference({ area, height, flagTop }: FirstDifferenceProps) {
  const first = useCompare((state) => state.pairing?.first);
  const x = first ? area.scale.x(first.atMs) : -1;
  if (!first || x < 0 || x > area.width) return null;
  const size = area.measure(TEXT, true) + 2 * PADDING;
  const left = clamp(x - size / 2, 0, area.width - size);
  return (
    <g className="first-difference" data-at-ms={first.atMs} data-preview={first.sentence}>
      <line x1={x} x2={x} y2={height} />
      <rect x={left} y={flagTop} width={size} height={17} rx={4} />
      <text className="strong" x={left + PADDING} y={flagTop + 12.5}>
        {TEXT}
      </text>
    </g>
  );
}
