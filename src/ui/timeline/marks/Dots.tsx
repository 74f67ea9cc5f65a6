import { memo } from 'react';
import { formatTime } from '../../../analysis/format.ts';
import type { ActorRow } from '../layout/actors.ts';
import type { Dot } from '../layout/dots.ts';
import { foldText } from '../layout/labelRequests.ts';

const GRIP = 'M-2,-3L-5,0L-2,3M2,-3L5,0L2,3';

export function Dots({ row: { dots, folds, actor } }: { readonly row: ActorRow }) {
  const foldFrom = new Map(folds.map(({ fold }) => [fold.events[0]?.id, fold]));
  return dots.map((dot) => {
    const { event, x, y, size, reach, selected, invited, lit } = dot;
    const fold = foldFrom.get(event.id);
    return (
      <DotMark
        key={event.id}
        id={event.id}
        atMs={event.atMs}
        name={fold ? foldText(fold) : event.label}
        lane={actor.title}
        tone={toneOf(dot)}
        radius={radiusOf(dot)}
        {...{ x, y, size, reach, selected, invited, lit }}
      />
    );
  });
}

interface DotMarkProps extends Omit<Dot, 'event' | 'edited'> {
  readonly id: string;
  readonly atMs: number;
  readonly name: string;
  readonly lane: string;
  readonly tone: string;
  readonly radius: number;
}

// Memoised on plain values, because a drag makes every event anew and yet leaves most of them where they were.
const DotMark = memo(function DotMark(props: DotMarkProps) {
  const { id, atMs, name, lane, tone, radius, x, y, size, reach, selected, invited, lit } = props;
  return (
    <g
      className={`dot dot-${size} dot-${tone}`}
      transform={`translate(${x},${y})`}
      role="button"
      tabIndex={size === 'major' ? 0 : -1}
      aria-label={`${name}, ${lane}, ${formatTime(atMs)}`}
      aria-pressed={selected}
      data-event-id={id}
      data-lit={lit || undefined}
      data-at-ms={atMs}
      data-preview={`${name}\n${formatTime(atMs)}`}
    >
      <rect className="dot-reach" x={-reach} y={-10} width={2 * reach} height={20} />
      {invited && <circle className="dot-halo" r={radius + 4} />}
      {selected && <circle className="dot-ring" r={radius + 3} />}
      <circle className="dot-body" r={radius} />
      {invited && <path className="dot-grip" d={GRIP} />}
    </g>
  );
});

function radiusOf({ size, invited, edited }: Dot): number {
  if (invited) return 9;
  if (edited) return 6.5;
  return size === 'major' ? 5 : 2.8;
}

function toneOf({ event, invited, edited }: Dot): string {
  if (invited) return 'edited';
  if (event.tone === 'trouble') return 'trouble';
  return edited ? 'edited' : event.tone;
}
