import { adviceFor } from '../../../explain/earlier.ts';
import { laneFor } from '../lanes/actorPlan.ts';
import { useWorkbench } from '../../state/store.ts';
import type { ActorRow } from '../layout/actors.ts';
import { clamp, type PlotArea } from '../../kit/geometry/plotArea.ts';

/**
 * The marks of a drag: the stretch of the lane that the event can reach, and what holds it at the edge. A circle stands in for
 * its dot while the run is being worked out, or if the event no longer happens.
 */
export function DragLimits({ rows, area }: { readonly rows: readonly ActorRow[]; readonly area: PlotArea }) {
  const drag = useWorkbench((state) => state.drag);
  const vanished = useWorkbench(({ analysis }) => drag !== null && !analysis.event(drag.event.id));
  const lane =
    drag &&
    laneFor(
      drag.event.actor,
      rows.map(({ actor }) => actor),
    );
  const row = rows.find(({ actor }) => actor.id === lane);
  if (!drag || drag.reshaping || !row) return null;

  const inView = (ms: number) => clamp(area.scale.x(ms), -2, area.width - 6);
  const edge = inView(drag.event.earliest.atMs);
  const met = drag.landing?.kind === 'edge';
  const advice = met ? adviceFor(drag.analysis, drag.event) : undefined;
  const holder =
    advice?.kind === 'move' &&
    rows.flatMap(({ dots }) => dots).find(({ event }) => event.id === advice.event.id);
  return (
    <g className={met ? 'limits limits-met' : 'limits'}>
      <rect x={edge} y={row.y - 7} width={area.width - edge} height={14} />
      <line x1={edge} x2={edge} y1={row.y - 12} y2={row.y + 12} />
      {holder && <circle className="holder" cx={holder.x} cy={holder.y} r={9} />}
      {vanished && drag.landing && <circle cx={inView(drag.landing.atMs)} cy={row.y} r={6} />}
      {drag.pointed && <circle className="in-hand" cx={inView(drag.pointed.atMs)} cy={row.y} r={6.5} />}
    </g>
  );
}
