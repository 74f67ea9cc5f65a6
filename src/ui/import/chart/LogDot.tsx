import type { Mark } from '../../../import/picture/types.ts';
import type { ActorLane } from '../../../judge/types.ts';
import type { Dot } from '../../timeline/layout/dots.ts';

/** Shape tells what a mark rests on, so that colour is free to tell of trouble. */
export function Shape({ basis, radius = 5 }: { readonly basis: Mark['basis']; readonly radius?: number }) {
  const tip = radius + 1.5;
  if (basis === 'inferred')
    return <path className="dot-body" d={`M0,${-tip}L${tip},0L0,${tip}L${-tip},0Z`} />;
  if (basis === 'snapshot') return <rect className="dot-body" x={-5} y={-5} width={10} height={10} />;
  return <circle className="dot-body" r={radius} />;
}

interface LogDotProps {
  readonly mark: Mark;
  readonly dot: Dot;
  readonly lane: ActorLane;
  /** The chart is one stop for Tab. The arrow keys move within it. */
  readonly tabStop: boolean;
}

export function LogDot({ mark: { id, basis, tone, time }, dot, lane, tabStop }: LogDotProps) {
  const { event, x, y, reach, size, selected } = dot;
  const detail = [basis, time].filter(Boolean).join(', ');
  return (
    <g
      className={`dot dot-${size} dot-${tone}`}
      transform={`translate(${x},${y})`}
      role="button"
      tabIndex={tabStop ? 0 : -1}
      aria-label={`${event.label}, ${lane.title}, ${detail}`}
      aria-pressed={selected}
      data-mark={id}
      data-basis={basis}
      data-preview={`${event.label}\n${detail}`}
    >
      <rect className="dot-reach" x={-reach} y={-10} width={2 * reach} height={20} />
      {selected && <circle className="dot-ring" r={9} />}
      <Shape basis={basis} radius={size === 'major' ? 5 : 2.8} />
    </g>
  );
}
