import { bisector, group } from 'd3-array';
import { clamp, rounded, type PlotArea } from '../../kit/geometry/plotArea.ts';
import type { LaneEvent } from '../input.ts';

/** From this zoom on, minor events get labels and arrows, and folds open. */
export const DETAIL_ZOOM = 1.9;
const TIE_PITCH_PX = 12;
const CLEARANCE_PX = { singled: 0, trouble: 2, major: 2, minor: 5, repeat: 9 };
const REACH_PX = { least: 3, most: 11 };

/** The events that the user's attention is on. They are drawn whatever their weight, and labelled first. */
export interface Attention {
  readonly selected: string | null;
  readonly edited: ReadonlySet<string>;
  /** The event that the hint asks to drag. */
  readonly invited: string | null;
  /** The event being dragged. It stays in view at the edge when the pointer goes past it. */
  readonly dragged: string | null;
  /** The events of an explanation. While there are any, all others are dimmed. */
  readonly lit: ReadonlySet<string> | null;
}

export interface Dot {
  readonly event: LaneEvent;
  readonly x: number;
  readonly y: number;
  readonly size: 'major' | 'minor';
  readonly selected: boolean;
  readonly edited: boolean;
  readonly invited: boolean;
  readonly lit: boolean;
  /** How far to each side a press still means this dot. */
  readonly reach: number;
}

const byX = bisector((dot: { readonly x: number }) => dot.x);

/** The dots of one lane, in time order. Where they would pile up, the less relevant ones are left out. */
export function laneDots(
  events: readonly LaneEvent[],
  y: number,
  attention: Attention,
  area: PlotArea,
): Dot[] {
  const { selected, edited, invited, dragged, lit } = attention;
  const rankOf = ({ id, repeat, weight, tone }: LaneEvent): keyof typeof CLEARANCE_PX => {
    if (id === selected || id === invited || edited.has(id) || lit?.has(id)) return 'singled';
    if (repeat) return 'repeat';
    return weight === 'major' && tone === 'trouble' ? 'trouble' : weight;
  };

  const candidates = events.filter((event) => area.zoom >= DETAIL_ZOOM || rankOf(event) !== 'repeat');
  const inView = untied(candidates, area)
    .map(({ event, x }) => ({ event, x: event.id === dragged ? clamp(x, 6, area.width - 6) : x }))
    .filter(({ x }) => x >= 0 && x <= area.width);
  const ranks = group(inView, ({ event }) => rankOf(event));

  const kept: { event: LaneEvent; x: number; size: Dot['size'] }[] = [];
  for (const rank of ['singled', 'trouble', 'major', 'minor', 'repeat'] as const) {
    const size = rank === 'minor' || rank === 'repeat' ? 'minor' : 'major';
    for (const { event, x } of ranks.get(rank) ?? []) {
      const at = byX.right(kept, x);
      const clear = [kept[at - 1], kept[at]].every(
        (other) => !other || Math.abs(other.x - x) >= CLEARANCE_PX[rank] + (other.size === size ? 0 : 2),
      );
      if (clear) kept.splice(at, 0, { event, x, size });
    }
  }

  return kept.map(({ event, x, size }, index) => {
    const nearest = Math.min(x - (kept[index - 1]?.x ?? -Infinity), (kept[index + 1]?.x ?? Infinity) - x);
    return {
      event,
      x: rounded(x),
      y,
      size,
      selected: event.id === selected,
      edited: edited.has(event.id),
      invited: event.id === invited,
      lit: lit?.has(event.id) ?? false,
      reach: rounded(clamp(nearest / 2, REACH_PX.least, REACH_PX.most)),
    };
  });
}

/** Events of the same millisecond are fanned out to the right, short of the lane's next event. */
function untied(events: readonly LaneEvent[], { scale }: PlotArea): { event: LaneEvent; x: number }[] {
  const instants = [...group(events, ({ atMs }) => atMs)].map(([ms, tied]) => ({ x: scale.x(ms), tied }));
  return instants.flatMap(({ x, tied }, index) => {
    const pitch = Math.min(TIE_PITCH_PX, ((instants[index + 1]?.x ?? Infinity) - x) / tied.length);
    return tied.map((event, place) => ({ event, x: x + place * pitch }));
  });
}
