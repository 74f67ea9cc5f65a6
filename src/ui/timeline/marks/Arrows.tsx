import type { Arrow } from '../layout/arrows.ts';
import { memoMark } from './memoMark.ts';

export function Arrows({ arrows }: { readonly arrows: readonly Arrow[] }) {
  return (
    <g className="arrows">
      {arrows.map((arrow) => (
        <ArrowMark key={arrow.id} arrow={arrow} />
      ))}
    </g>
  );
}

const ArrowMark = memoMark(function ArrowMark({ arrow }: { readonly arrow: Arrow }) {
  const { tone, lit, x1, y1, x2, y2 } = arrow;
  return (
    <line
      className={`arrow-${tone}${lit ? ' lit' : ''}`}
      markerEnd={`url(#head-${tone})`}
      {...{ x1, y1, x2, y2 }}
    />
  );
});
