import { intervalAttributes } from '../gestures/target.ts';
import type { Track } from '../layout/beliefs.ts';
import { SPAN_PADDING } from '../layout/spans.ts';
import { LABEL_FONT_PX } from '../layout/text.ts';
import { describeInterval } from './describeInterval.ts';

const EMPTY_NOTE_X = 17;

export function Spans({ track: { lane, side, top, height, spans } }: { readonly track: Track }) {
  const title = side ? `${lane.title}, in ${side}` : lane.title;
  const baseline = Math.round(top) + Math.round(height / 2) + 4.5;
  return (
    <g data-view={lane.view} data-side={side}>
      {lane.spans.length === 0 && height >= LABEL_FONT_PX && (
        <text className="lane-empty" x={EMPTY_NOTE_X} y={baseline}>
          nothing, throughout
        </text>
      )}
      {spans.map(({ span, left, right, text, shared, endless }, index) => (
        <g
          key={index}
          className={`span-${span.finding ? 'finding' : span.tone}`}
          data-stuck={endless || undefined}
          data-shared={shared || undefined}
          data-preview={`${title}: ${span.label}\n${describeInterval(span)}`}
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
            <text className={span.finding ? 'strong' : undefined} x={left + SPAN_PADDING} y={baseline}>
              {text}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
