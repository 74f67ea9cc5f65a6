import type { ActorRow } from '../layout/actors.ts';
import { isStrong, LABEL_HEIGHT_PX, type Label } from '../layout/labels.ts';
import { memoMark } from './memoMark.ts';

const BASELINE_PX = 11;
const STEM_PX = 11;

export function Labels({ row: { labels, y } }: { readonly row: ActorRow }) {
  const stems = labels
    .filter(({ stem }) => stem)
    .map(({ anchor, side }) => `M${anchor.left},${y}v${side === 'above' ? -STEM_PX : STEM_PX}`);
  return (
    <>
      {labels
        .filter(({ side }) => side === 'on')
        .map(({ id, left, right, top }) => (
          <rect
            key={`plate ${id}`}
            className="label-plate"
            x={left - 4}
            y={top}
            width={right - left + 8}
            height={LABEL_HEIGHT_PX}
            rx={3}
          />
        ))}
      {labels.map(({ id, text, tone, left, top, eventId, lit }) => (
        <LabelText key={id} text={text} tone={tone} left={left} top={top} eventId={eventId} lit={lit} />
      ))}
      <path className="stems" d={stems.join('')} />
    </>
  );
}

type LabelTextProps = Pick<Label, 'text' | 'tone' | 'left' | 'top' | 'eventId' | 'lit'>;

const LabelText = memoMark(function LabelText({ text, tone, left, top, eventId, lit }: LabelTextProps) {
  return (
    <text
      className={`label label-${tone}${isStrong(tone) ? ' strong' : ''}${lit ? ' lit' : ''}`}
      x={left}
      y={top + BASELINE_PX}
      data-label-of={eventId}
      aria-hidden={eventId !== null}
    >
      {text}
    </text>
  );
});
