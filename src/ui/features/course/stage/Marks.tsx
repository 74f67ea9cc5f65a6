import { lanesAmong } from '../../../../course/lessons/target.ts';
import { eventLike } from '../../../../course/phrase.ts';
import { useWorkbench } from '../../../state/store.ts';
import type { Strip } from '../../../kit/geometry/plotArea.ts';
import type { Layout } from '../../../timeline/layout/layout.ts';
import type { SlotProps } from '../../../timeline/Plot.tsx';
import { useStage } from './stage.ts';

const PIN_PX = 8;

function stripOf(lane: string, { beliefs }: Layout): Strip | undefined {
  const row = beliefs.groups[0]?.rows.find((each) => each.lane.view === lane);
  return row && { top: row.top, bottom: row.top + row.height };
}

/** The lesson's card says all of this in words, so a screen reader is spared it. */
export function Marks({ layout, area }: SlotProps) {
  const { marking, pausedAtMs, targets } = useStage();
  const analysis = useWorkbench((state) => state.analysis);

  const placeOf = (pattern: string | undefined) => {
    const event = pattern === undefined ? undefined : eventLike(analysis, pattern);
    const row = layout.actors.rows.find(
      ({ actor }) => layout.beliefs.isCondensed || actor.id === event?.actor,
    );
    if (!event || !row) return undefined;
    const x = row.dots.find((dot) => dot.event.id === event.id)?.x ?? area.scale.x(event.atMs);
    return `translate(${x},${row.y})`;
  };
  const point = placeOf(marking.point);
  const spots = lanesAmong(targets).flatMap((lane) => stripOf(lane, layout) ?? []);
  const curtainX = pausedAtMs === null ? null : Math.max(area.scale.x(pausedAtMs), 0);

  return (
    <g className="course-marks" aria-hidden>
      {curtainX !== null && curtainX < area.width && (
        <g className="curtain">
          <rect x={curtainX + 1} width={area.width - curtainX} height={layout.height} />
          <text x={(curtainX + area.width) / 2} y={layout.actors.top - 8}>
            ?
          </text>
        </g>
      )}
      {spots.map((spot) => (
        <rect
          key={spot.top}
          className="spot"
          x={1}
          y={spot.top}
          width={area.width - 2}
          height={spot.bottom - spot.top}
          rx={7}
        />
      ))}
      {point && <circle className="point" transform={point} r={9.5} />}
      {marking.pins.map((pattern, index) => {
        const transform = placeOf(pattern);
        return (
          transform && (
            <g key={index} className="pin" transform={transform}>
              <circle r={PIN_PX} />
              <text className="strong" y={4}>
                {index + 1}
              </text>
            </g>
          )
        );
      })}
    </g>
  );
}
