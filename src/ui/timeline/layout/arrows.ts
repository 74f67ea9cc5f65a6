import type { Analysis, RunEvent } from '../../../analysis/types.ts';
import { DETAIL_ZOOM, type Dot } from './dots.ts';
import { rounded, type Frame } from './frame.ts';

const LONGEST_CHAIN = 60;
/** An ordinary arrow longer than this would cut across the picture, and tell little. */
const LONGEST_QUIET_PX = 170;

export interface Arrow {
  readonly id: string;
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
  readonly tone: 'normal' | 'trouble' | 'selected';
}

/** Joins each telling dot to the nearest telling dot among its causes, if that is on another lane. */
export function causeArrows(analysis: Analysis, dots: readonly Dot[], frame: Frame): Arrow[] {
  const telling = dots.filter(({ size }) => size === 'major' || frame.zoom >= DETAIL_ZOOM);
  const byId = new Map(telling.map((dot) => [dot.event.id, dot]));

  const sourceOf = (effect: RunEvent): Dot | undefined => {
    let cause: RunEvent | undefined = effect;
    for (let hops = 0; hops < LONGEST_CHAIN; hops++) {
      cause = cause.causeId === null ? undefined : analysis.event(cause.causeId);
      if (!cause || frame.scale.x(cause.atMs) < 0) return undefined;
      const dot = byId.get(cause.id);
      if (dot) return dot;
    }
    return undefined;
  };

  return telling.flatMap((to) => {
    const from = sourceOf(to.event);
    if (!from || from.y === to.y) return [];
    const tone =
      to.event.tone === 'trouble' ? 'trouble' : from.selected || to.selected ? 'selected' : 'normal';
    return tone === 'normal' && to.x - from.x > LONGEST_QUIET_PX ? [] : [arrow(from, to, tone)];
  });
}

function arrow(from: Dot, to: Dot, tone: Arrow['tone']): Arrow {
  const clearance = to.size === 'major' ? 7 : 4;
  const reach = 1 - clearance / Math.hypot(to.x - from.x, to.y - from.y);
  return {
    id: to.event.id,
    x1: from.x,
    y1: from.y,
    x2: rounded(from.x + (to.x - from.x) * reach),
    y2: rounded(from.y + (to.y - from.y) * reach),
    tone,
  };
}
