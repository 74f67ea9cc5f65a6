import { memo } from 'react';
import { formatSpan } from '../../../scenario/text.ts';
import type { Ruler } from '../layout/ticks.ts';

const STRIPE_PX = 10;

interface GridProps {
  readonly ruler: Ruler;
  readonly width: number;
  readonly height: number;
}

export const Grid = memo(function Grid({ ruler: { ticks, squeezes, tailX }, width, height }: GridProps) {
  const lines = ticks
    .filter(({ kind }) => kind === 'time')
    .map(({ x }) => `M${Math.round(x) + 0.5},0V${height}`);
  return (
    <g>
      <path className="grid-line" d={lines.join('')} />
      {squeezes.map(({ left, right, lengthMs }) => {
        const size = Math.min(right - left, STRIPE_PX);
        return (
          <rect
            key={left}
            className="squeeze"
            x={(left + right - size) / 2}
            width={size}
            height={height}
            data-preview={`${formatSpan(lengthMs)} squeezed together, in which little happens`}
          />
        );
      })}
      {tailX !== null && <rect className="squeeze tail" x={tailX} width={width - tailX} height={height} />}
    </g>
  );
});
