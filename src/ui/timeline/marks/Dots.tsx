import { least } from 'd3-array';
import { formatTime } from '../../../scenario/text.ts';
import type { Basis } from '../input.ts';
import type { ActorRow } from '../layout/actors.ts';
import type { Dot } from '../layout/dots.ts';
import { foldText } from '../layout/labelRequests.ts';
import { DotBody } from './DotBody.tsx';
import { memoMark } from './memoMark.ts';

const SMALL_PX = 2.8;
const SMALL_CIRCLE = `m${-SMALL_PX},0a1,1 0 0 0 ${2 * SMALL_PX},0a1,1 0 0 0 ${-2 * SMALL_PX},0`;
const GRIP = 'M-2,-3L-5,0L-2,3M2,-3L5,0L2,3';

/** All dots share one tab stop, and the arrow keys go between them: the selected, the invited or else the first. */
export function tabStopOf(rows: readonly ActorRow[]): string | undefined {
  const dots = rows.flatMap((row) => row.dots);
  const stop =
    dots.find(({ selected }) => selected) ??
    dots.find(({ invited }) => invited) ??
    least(dots, ({ event }) => event.index);
  return stop?.event.id;
}

interface DotsProps {
  readonly row: ActorRow;
  readonly tabStop: string | undefined;
  readonly dragging: boolean;
}

export function Dots({ row: { dots, folds, actor }, tabStop, dragging }: DotsProps) {
  const foldFrom = new Map(folds.map(({ fold }) => [fold.events[0]?.id, fold]));
  // Most dots are small. None can be pressed during a drag, so they then share one path, which is far quicker to draw.
  const isMerged = ({ size, event }: Dot) => dragging && size === 'minor' && event.tone !== 'trouble';
  return (
    <>
      {dragging && (
        <path className="dot-minor dot-body" d={dots.filter(isMerged).map(smallCircle).join('')} />
      )}
      {dots.map((dot) => {
        if (isMerged(dot)) return null;
        const { event, x, y, size, reach, selected, invited, lit } = dot;
        const fold = foldFrom.get(event.id);
        return (
          <DotMark
            key={event.id}
            id={event.id}
            atMs={event.atMs}
            basis={event.basis}
            detail={event.detail}
            name={fold ? foldText(fold) : event.label}
            lane={actor.title}
            tone={toneOf(dot)}
            radius={radiusOf(dot)}
            tabIndex={event.id === tabStop ? 0 : -1}
            {...{ x, y, size, reach, selected, invited, lit }}
          />
        );
      })}
    </>
  );
}

function smallCircle({ x, y }: Dot): string {
  return `M${x},${y}${SMALL_CIRCLE}`;
}

interface DotMarkProps extends Omit<Dot, 'event' | 'edited'> {
  readonly id: string;
  readonly atMs: number;
  readonly basis?: Basis;
  readonly detail?: string;
  readonly name: string;
  readonly lane: string;
  readonly tone: string;
  readonly radius: number;
  readonly tabIndex: number;
}

const DotMark = memoMark(function DotMark(props: DotMarkProps) {
  const { id, atMs, name, lane, tone, radius, tabIndex, x, y, size, reach, selected, invited, lit } = props;
  const { basis, detail = formatTime(atMs) } = props;
  return (
    <g
      className={`dot dot-${size} dot-${tone}`}
      transform={`translate(${x},${y})`}
      role="button"
      tabIndex={tabIndex}
      aria-label={`${name}, ${lane}, ${detail}`}
      aria-pressed={selected}
      data-event-id={id}
      data-lit={lit || undefined}
      data-at-ms={atMs}
      data-preview={`${name}\n${detail}`}
      data-basis={basis}
    >
      <rect className="dot-reach" x={-reach} y={-10} width={2 * reach} height={20} />
      {invited && <circle className="dot-halo" r={radius + 4} />}
      {selected && <circle className="dot-ring" r={radius + (tone === 'trouble' ? 5 : 3)} />}
      <DotBody radius={radius} trouble={tone === 'trouble'} basis={basis} />
      {invited && <path className="dot-grip" d={GRIP} />}
    </g>
  );
});

function radiusOf({ size, invited, edited }: Dot): number {
  if (invited) return 9;
  if (edited) return 6.5;
  return size === 'major' ? 5 : SMALL_PX;
}

function toneOf({ event, invited, edited }: Dot): string {
  if (invited) return 'edited';
  if (event.tone === 'trouble') return 'trouble';
  return edited ? 'edited' : event.tone;
}
