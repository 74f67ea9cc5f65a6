import { formatTime } from '../../../analysis/format.ts';
import type { ActorRow } from '../layout/actors.ts';
import type { Dot } from '../layout/dots.ts';
import { foldText } from '../layout/labelRequests.ts';

const GRIP = 'M-2,-3L-5,0L-2,3M2,-3L5,0L2,3';

export function Dots({ row: { dots, folds, actor } }: { readonly row: ActorRow }) {
  const foldFrom = new Map(folds.map(({ fold }) => [fold.events[0]?.id, fold]));
  return dots.map((dot) => {
    const { event, x, y, reach, selected, invited } = dot;
    const fold = foldFrom.get(event.id);
    const name = fold ? foldText(fold) : event.label;
    const radius = radiusOf(dot);
    return (
      <g
        key={event.id}
        className={`dot dot-${dot.size} dot-${toneOf(dot)}`}
        transform={`translate(${x},${y})`}
        role="button"
        tabIndex={dot.size === 'major' ? 0 : -1}
        aria-label={`${name}, ${actor.title}, ${formatTime(event.atMs)}`}
        aria-pressed={selected}
        data-event-id={event.id}
        data-lit={dot.lit || undefined}
        data-at-ms={event.atMs}
        data-preview={`${name}\n${formatTime(event.atMs)}`}
      >
        <rect className="dot-reach" x={-reach} y={-10} width={2 * reach} height={20} />
        {invited && <circle className="dot-halo" r={radius + 4} />}
        {selected && <circle className="dot-ring" r={radius + 3} />}
        <circle className="dot-body" r={radius} />
        {invited && <path className="dot-grip" d={GRIP} />}
      </g>
    );
  });
}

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
