import { pairs } from 'd3-array';
import { rounded, type PlotArea } from '../../kit/geometry/plotArea.ts';
import type { LaneEvent, TimelineInput } from '../input.ts';
import { DETAIL_ZOOM, type Dot } from './dots.ts';

const LONGEST_CHAIN = 60;
/** A longer arrow would cut across the picture, and tell little. */
const LONGEST_PX = 170;
const PROMPT_MS = 1000;

export interface Arrow {
  readonly id: string;
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
  readonly tone: 'normal' | 'trouble' | 'selected';
  readonly lit: boolean;
}

/** Joins each major dot to the write that it read, or else to its nearest major cause, if that is on another lane. */
export function causeArrows(input: TimelineInput, dots: readonly Dot[], area: PlotArea): Arrow[] {
  const byId = new Map(dots.map((dot) => [dot.event.id, dot]));
  const isMajor = ({ size }: Dot) => size === 'major' || area.zoom >= DETAIL_ZOOM;

  return dots.filter(isMajor).flatMap((to) => {
    const source = byId.get(to.event.sourceId ?? '');
    if (source && source.y !== to.y) return [arrow(source, to)];

    const chain = causesOf(to.event, input);
    const near = chain
      .flatMap(({ id }) => byId.get(id) ?? [])
      .filter(({ x }) => to.x - x <= LONGEST_PX * area.zoom);
    const major = near.find(isMajor);
    const trouble = to.event.tone === 'trouble';
    // Failing a fair short cut, the arrow shows the last message that reached the lane.
    const from =
      major && isFairShortCut(major.event, to.event, chain)
        ? major
        : near.find(({ y, event }) => y !== to.y && (trouble || to.event.atMs - event.atMs < PROMPT_MS));
    if (!from || from.y === to.y) return [];
    return [arrow(from, to)];
  });
}

/** An arrow may skip the events between if they pass at once, or if a message really goes from the one lane to the other. */
function isFairShortCut(from: LaneEvent, to: LaneEvent, chain: readonly LaneEvent[]): boolean {
  if (from.actor === to.actor || to.atMs - from.atMs < PROMPT_MS) return true;
  const hops = pairs([to, ...chain.slice(0, chain.indexOf(from) + 1)]);
  return hops.some(([effect, cause]) => effect.actor === to.actor && cause.actor === from.actor);
}

/** The chain of causes, nearest first. It ends at a refusal: what came before one only led to the next try. */
function causesOf(effect: LaneEvent, input: TimelineInput): LaneEvent[] {
  const chain: LaneEvent[] = [];
  let { causeId } = effect;
  while (causeId && chain.length < LONGEST_CHAIN) {
    const cause = input.event(causeId);
    if (!cause) break;
    chain.push(cause);
    causeId = cause.tone === 'failure' && effect.tone === 'normal' ? null : cause.causeId;
  }
  return chain;
}

function arrow(from: Dot, to: Dot): Arrow {
  const clearance = to.size === 'major' ? 7 : 4;
  const reach = 1 - clearance / Math.hypot(to.x - from.x, to.y - from.y);
  return {
    id: to.event.id,
    x1: from.x,
    y1: from.y,
    x2: rounded(from.x + (to.x - from.x) * reach),
    y2: rounded(from.y + (to.y - from.y) * reach),
    tone: to.event.tone === 'trouble' ? 'trouble' : from.selected || to.selected ? 'selected' : 'normal',
    lit: from.lit && to.lit,
  };
}
