import type { Arrow } from '../layout/arrows.ts';

export function Arrows({ arrows }: { readonly arrows: readonly Arrow[] }) {
  return (
    <g className="arrows">
      {arrows.map(({ id, tone, ...ends }) => (
        <line key={id} className={`arrow-${tone}`} markerEnd={`url(#head-${tone})`} {...ends} />
      ))}
    </g>
  );
}
