import { intervalAttributes } from '../gestures/target.ts';
import type { BeliefGroup } from '../layout/beliefs.ts';
import { SPAN_PADDING } from '../layout/spans.ts';
import { describeInterval } from './describeInterval.ts';

const TALLEST_PX = 27;

export function Spans({ group }: { readonly group: BeliefGroup }) {
  return group.rows.map(({ lane, top, height, spans }) => {
    const size = Math.min(height - 6, TALLEST_PX);
    const middle = top + height / 2;
    return (
      <g key={lane.id} data-view={lane.view}>
        {spans.map(({ span, left, right, text }, index) => (
          <g
            key={index}
            className={`span-${span.finding ? 'finding' : span.tone}`}
            data-preview={`${lane.title}: ${span.label}\n${describeInterval(span)}`}
            {...intervalAttributes(span, span.eventId)}
          >
            <rect
              x={left + 0.5}
              y={Math.round(middle - size / 2) + 0.5}
              width={Math.max(right - left - 1.5, 1)}
              height={size}
              rx={4}
            />
            {text !== null && (
              <text
                className={span.finding ? 'strong' : undefined}
                x={left + SPAN_PADDING}
                y={Math.round(middle) + 4.5}
              >
                {text}
              </text>
            )}
          </g>
        ))}
      </g>
    );
  });
}
