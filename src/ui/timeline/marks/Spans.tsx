import { intervalAttributes } from '../gestures/target.ts';
import type { Track } from '../layout/beliefs.ts';
import { SPAN_PADDING } from '../layout/spans.ts';
import { LABEL_FONT_PX } from '../../kit/geometry/text.ts';
import { describeInterval } from './describeInterval.ts';
import { memoMark } from './memoMark.ts';

const EMPTY_NOTE_X = 17;

function baselineOf(top: number, height: number): number {
  return Math.round(top) + Math.round(height / 2) + 4.5;
}

export function Spans({ track: { lane, side, top, height, spans } }: { readonly track: Track }) {
  const title = side ? `${lane.title}, in ${side}` : lane.title;
  return (
    <g data-view={lane.view} data-side={side}>
      {lane.spans.length === 0 && height >= LABEL_FONT_PX && (
        <text className="lane-empty" x={EMPTY_NOTE_X} y={baselineOf(top, height)}>
          nothing, throughout
        </text>
      )}
      {spans.map((box, index) => (
        <SpanMark key={index} box={box} title={title} side={side} top={top} height={height} />
      ))}
    </g>
  );
}

interface SpanMarkProps extends Pick<Track, 'side' | 'top' | 'height'> {
  readonly box: Track['spans'][number];
  readonly title: string;
}

const SpanMark = memoMark(function SpanMark({ box, title, side, top, height }: SpanMarkProps) {
  const { span, left, right, text, shared, endless } = box;
  return (
    <g
      className={`span-${span.finding ? 'finding' : span.tone}`}
      data-stuck={endless || undefined}
      data-shared={shared || undefined}
      data-certainty={span.certainty}
      data-preview={`${title}: ${span.label}\n${span.detail ?? describeInterval(span)}`}
      {...intervalAttributes(span, side === 'B' ? null : span.eventId)}
    >
      <rect
        x={left + 0.5}
        y={Math.round(top) + 0.5}
        width={Math.max(right - left - 1.5, 1)}
        height={height}
        rx={4}
      />
      {text !== null && height >= LABEL_FONT_PX && (
        <text
          className={span.finding ? 'strong' : undefined}
          x={left + SPAN_PADDING}
          y={baselineOf(top, height)}
        >
          {text}
        </text>
      )}
    </g>
  );
});
