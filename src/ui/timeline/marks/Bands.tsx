import { intervalAttributes } from '../gestures/target.ts';
import { BAND_ROW_PX, type BeliefGroup } from '../layout/beliefs.ts';
import { describeInterval } from './describeInterval.ts';

export function Bands({ group: { bands, bandsTop } }: { readonly group: BeliefGroup }) {
  return bands.map(({ disagreement, left, right, row, label }, index) => {
    const { finding } = disagreement;
    const top = bandsTop + row * BAND_ROW_PX;
    const meaning = finding?.sentence ?? `Normal lag, which work under way will close: ${disagreement.label}`;
    return (
      <g
        key={index}
        className={finding ? 'band-finding' : 'band-lag'}
        data-finding={finding?.kind}
        data-preview={`${meaning}\n${describeInterval(disagreement)}`}
        {...intervalAttributes(disagreement, disagreement.eventId)}
      >
        <rect x={left} y={top} width={right - left} height={BAND_ROW_PX - 2} rx={4} />
        {label && (
          <text
            className={finding ? 'strong' : undefined}
            data-inside={label.inside}
            x={label.left}
            y={top + 13}
          >
            {label.text}
          </text>
        )}
      </g>
    );
  });
}
