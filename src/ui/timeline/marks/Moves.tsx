import type { ActorRow } from '../layout/actors.ts';

/** Between the race strip and the labels above it. */
const ABOVE_PX = 9;

export function Moves({ row: { moves, target, y } }: { readonly row: ActorRow }) {
  return (
    <>
      {moves.map(({ eventId, ghostX, x }) => (
        <g key={eventId} className="move">
          <path d={`M${ghostX},${y - 3}V${y - ABOVE_PX}H${x}V${y - 3}`} />
          <circle cx={ghostX} cy={y} r={5} data-preview="Where it would be without the edit" />
        </g>
      ))}
      {target && <circle className="target" cx={target.x} cy={y} r={9} />}
    </>
  );
}
