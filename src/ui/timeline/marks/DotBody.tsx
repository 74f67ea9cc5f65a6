import { rounded } from '../layout/frame.ts';

/** A step towards the trouble is a triangle, so that it is not told by its red alone. */
export function DotBody({ radius, trouble }: { readonly radius: number; readonly trouble: boolean }) {
  if (!trouble) return <circle className="dot-body" r={radius} />;
  const [top, side, base] = [-1.5, 1.45, 1].map((share) => rounded(share * radius));
  return <path className="dot-body" d={`M0,${top}L${side},${base}H-${side}Z`} />;
}
