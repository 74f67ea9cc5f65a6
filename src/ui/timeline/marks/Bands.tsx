import { intervalAttributes } from '../gestures/target.ts';
import { BAND_ROW_PX, type BandStack } from '../layout/beliefs.ts';
import { describeInterval } from './describeInterval.ts';

export function Bands({ stack: { bands, side, top: bandsTop } }: { readonly stack: BandStack }) {
  return bands.map(({ disagreement, left, right, row, label, aside }, index) => {
    const { finding } = disagreement;
    const top = bandsTop + row * BAND_ROW_PX;
    const meaning =
      finding?.sentence ?? 'Normal lag between ASOW and the cloud, which work under way will close';
    return (
      <g
        key={index}
        className={finding ? 'band-finding' : 'band-lag'}
        data-side={side}
        data-finding={finding?.kind}
        data-preview={`${side ? `${side}: ` : ''}${meaning}\n${describeInterval(disagreement)}`}
        {...intervalAttributes(disagreement, side === 'B' ? null : disagreement.eventId)}
      >
        <rect x={left} y={top} width={right - left} height={BAND_ROW_PX - 2} rx={4} />
        {[label, aside].map(
          (part) =>
            part && (
              <text
                key={part.left}
                className={finding ? 'strong' : undefined}
                data-inside={part.inside}
                x={part.left}
                y={top + 13}
              >
                {part.text}
              </text>
            ),
        )}
      </g>
    );
  });
}
