import type { BeliefRow } from '../../../import/picture/types.ts';
import { SPAN_PADDING } from '../../timeline/layout/spans.ts';
import { VIEW_NAMES } from './LaneNames.tsx';
import type { Track } from './layout.ts';

const MEANINGS = {
  observed: 'A line says so. It is drawn until another says otherwise.',
  inferred: 'Inferred from another line.',
  unknown: 'No line tells.',
  simulated: 'In the model.',
};

export function LogSpans({
  row,
  track: { side, top, height, spans },
}: {
  readonly row: BeliefRow;
  readonly track: Track;
}) {
  return spans.map(({ span, left, right, text }) => {
    const certainty = row.logs.find((belief) => belief === span)?.certainty ?? 'simulated';
    return (
      <g
        key={left}
        className={`log-span span-${span.finding ? 'finding' : span.tone}`}
        data-view={row.view}
        data-certainty={certainty}
        data-rests-on={side === 'logs' ? span.eventId : null}
        data-preview={`${VIEW_NAMES[row.view][0]}: ${span.label}\n${MEANINGS[certainty]}`}
      >
        <rect x={left + 0.5} y={top + 0.5} width={Math.max(right - left - 1.5, 1)} height={height} rx={4} />
        <text
          className={span.finding ? 'strong' : undefined}
          x={left + SPAN_PADDING}
          y={top + Math.round(height / 2) + 4.5}
        >
          {text}
        </text>
      </g>
    );
  });
}
