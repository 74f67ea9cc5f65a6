import type { ActorRow } from '../layout/actors.ts';

export function Moves({ row: { moves, target, y } }: { readonly row: ActorRow }) {
  return (
    <>
      {moves.map(({ eventId, ghostX, x }) => (
        <g key={eventId} className="move">
          <path d={`M${ghostX},${y - 3}Q${(ghostX + x) / 2},${y - 12} ${x},${y - 3}`} />
          <circle cx={ghostX} cy={y} r={5} data-preview="Where it would be without the edit" />
        </g>
      ))}
      {target && <circle className="target" cx={target.x} cy={y} r={9} />}
    </>
  );
}
