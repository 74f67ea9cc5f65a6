import { group } from 'd3-array';
import { useRef, type MouseEvent } from 'react';
import type { Outage } from '../../../judge/downtime/downtime.ts';
import { PHASES } from '../../../judge/downtime/phases.ts';
import { phaseInWords } from '../../../judge/downtime/words.ts';
import { lengthMs } from '../../../judge/history/stretches.ts';
import { formatSpan } from '../../../scenario/text.ts';
import { rounded } from '../../kit/geometry/plotArea.ts';
import { firstThatFits } from '../../kit/geometry/text.ts';
import { timeScale, type TimeRange } from '../../kit/geometry/timeScale.ts';
import { measure } from '../../kit/measure.ts';
import { useSize } from '../../kit/useSize.ts';
import { scrubTo } from '../../state/navigate.ts';
import { useRested } from '../../state/restedStore.ts';
import { useWorkbench } from '../../state/store.ts';
import './downtime.css';

const HEIGHT_PX = 20;
const PADDING_PX = 6;
/** A thinner phase cannot be seen. The list names it. */
const THINNEST_PX = 0.3;

/** Outages in true scale. A press moves the playhead there. */
export function Bar({ outages, range }: { readonly outages: readonly Outage[]; readonly range: TimeRange }) {
  const room = useRef<HTMLDivElement>(null);
  const { width } = useSize(room);
  const run = useRested(({ analysis }) => analysis.run);
  const playheadMs = useWorkbench((state) => state.playheadMs);
  const scale = timeScale([range.fromMs, range.untilMs], [0, width]);
  const seek = ({ clientX, currentTarget }: MouseEvent) =>
    scrubTo(scale.ms(clientX - currentTarget.getBoundingClientRect().left));
  const phases = outages
    .flatMap((outage) => outage.phases.map((phase) => ({ ...phase, outage })))
    .map((phase) => {
      const left = scale.x(phase.fromMs);
      return { ...phase, left, size: (phase.untilMs === null ? width : scale.x(phase.untilMs)) - left };
    });
  const pieces = group(phases, ({ name }) => name);
  const playheadX = rounded(scale.x(playheadMs));
  return (
    <div ref={room} className="downtime-bar">
      <svg width={width} height={HEIGHT_PX} aria-hidden onClick={seek}>
        {phases
          .filter(({ size }) => size >= THINNEST_PX)
          .map(({ name, left, size, outage, ...interval }) => {
            const ms = lengthMs(interval);
            const length = Number.isFinite(ms) ? formatSpan(ms) : phaseInWords({ name, ms }, outage, run);
            // The length of a piece would be read as that of the whole phase.
            const isWhole = pieces.get(name)?.length === 1;
            return (
              <g
                key={interval.fromMs}
                data-phase={name}
                data-endless={interval.untilMs === null || undefined}
              >
                <title>{`${name}, ${length}. ${PHASES[name].meaning}`}</title>
                <rect x={rounded(left)} width={rounded(size)} height={HEIGHT_PX} />
                <text x={rounded(left) + PADDING_PX} y={14}>
                  {firstThatFits(
                    isWhole ? [`${name} · ${length}`, name] : [name],
                    size - 2 * PADDING_PX + 2,
                    measure,
                  )}
                </text>
              </g>
            );
          })}
        {playheadX >= 0 && playheadX <= width && (
          <path className="downtime-playhead" d={`M${playheadX - 4},0h8l-4,5z`} />
        )}
      </svg>
    </div>
  );
}
