import { range } from 'd3-array';
import type { Cast } from '../../../../explain/diagram/cast.ts';
import type { Party } from '../../../../explain/diagram/types.ts';
import { leastWidth, planCluster, type Plan } from './plan.ts';

/** Below the least, text would be under 9 px, so the picture scrolls instead. */
const SCALE = { most: 1.12, least: 0.76 };
const WIDE_PX = 1000;

export interface Fitted {
  readonly plan: Plan;
  readonly scale: number;
}

/** The largest plan that fits a room. A narrow room is never enlarged, since words would then not fit their boxes. */
export function fitCluster(
  cast: Cast,
  parties: readonly Party[],
  width: number,
  height: number | null,
  leastScale = SCALE.least,
): Fitted {
  const least = leastWidth(cast);
  const at = (scale: number) => ({
    scale,
    plan: planCluster(
      cast,
      parties,
      Math.max(Math.floor(width / scale), least),
      (height ?? 0) / scale,
      scale < 1,
    ),
  });
  for (const scale of range(width < WIDE_PX ? 1 : SCALE.most, leastScale, -0.02)) {
    const fitted = at(scale);
    if (fitted.plan.width * scale <= width && fitted.plan.height * scale <= (height ?? Infinity))
      return fitted;
  }
  return at(leastScale);
}
