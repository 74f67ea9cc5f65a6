import type { Arrow } from '../layout/arrows.ts';

export function Arrows({ arrows }: { readonly arrows: readonly Arrow[] }) {
  return (
    <g className="arrows">
      {arrows.map(({ id, tone, lit, ...ends }) => (
        <line
          key={id}
          className={`arrow-${tone}${lit ? ' lit' : ''}`}
          markerEnd={`url(#head-${tone})`}
          {...ends}
        />
      ))}
    </g>
  );
}
