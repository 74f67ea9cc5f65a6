import { rounded } from '../../kit/geometry/plotArea.ts';
import type { Basis } from '../input.ts';

interface DotBodyProps {
  readonly radius: number;
  readonly trouble: boolean;
  readonly basis?: Basis;
}

/** In a run, a step towards the trouble is a triangle, so that colour is not the only sign. In logs, the shape tells what a mark rests on. */
export function DotBody({ radius, trouble, basis }: DotBodyProps) {
  const tip = radius + 1.5;
  if (basis === 'inferred')
    return <path className="dot-body" d={`M0,${-tip}L${tip},0L0,${tip}L${-tip},0Z`} />;
  if (basis === 'snapshot') return <rect className="dot-body" x={-5} y={-5} width={10} height={10} />;
  if (basis || !trouble) return <circle className="dot-body" r={radius} />;
  const [top, side, base] = [-1.5, 1.45, 1].map((share) => rounded(share * radius));
  return <path className="dot-body" d={`M0,${top}L${side},${base}H-${side}Z`} />;
}
