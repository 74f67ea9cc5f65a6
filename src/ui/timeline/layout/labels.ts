import { least, range, sum } from 'd3-array';
import type { Arrow } from './arrows.ts';
import { clamp, overlaps, rounded, type Extent, type PlotArea } from '../../kit/geometry/plotArea.ts';

export const LABEL_HEIGHT_PX = 14;
const OFFSET_PX = 9;
const GAP_PX = 9;
const BESIDE_PX = 4;
const COST = { crossing: 1.2, troubleCrossing: 2, covering: 1, shutOut: 6, offCentre: 0.5, below: 0.2 };

export type LabelTone = 'plain' | 'soft' | 'trouble' | 'accent' | 'warning' | 'outage';

export interface LabelRequest {
  readonly id: string;
  readonly text: string;
  readonly tone: LabelTone;
  /** What it names: a dot, or a stretch of the lane. */
  readonly anchor: Extent;
  /** The event that a press on the label means. */
  readonly eventId: string | null;
  /** True if it names one mark, and could be taken for the name of the next. */
  readonly pointed: boolean;
  readonly side?: Side;
  readonly lit?: boolean;
  /** Where it can begin on the lane itself, inside the stretch that it names. */
  readonly inset?: number;
}

type Side = 'above' | 'below' | 'on';

interface Slot extends Extent {
  readonly side: Side;
  readonly top: number;
}

export interface Label extends Omit<LabelRequest, 'side'>, Slot {
  /** True if it lies over another labelled dot too, and so needs a stem to its own. */
  readonly stem: boolean;
}

export function isStrong(tone: LabelTone): boolean {
  return tone !== 'plain' && tone !== 'soft';
}

/**
 * Places one lane's labels in a row above it and a row below, in the order given, and drops those that find no room.
 * Each prefers a slot that no arrow crosses and that leaves room for the labels still to come.
 */
export function placeLabels(
  requests: readonly LabelRequest[],
  y: number,
  arrows: readonly Arrow[],
  area: PlotArea,
): Label[] {
  const placed: Label[] = [];
  const tops = { above: y - OFFSET_PX - LABEL_HEIGHT_PX, below: y + OFFSET_PX };
  const crossings = { above: crossingsOf(arrows, tops.above), below: crossingsOf(arrows, tops.below) };
  const covers = (slot: Extent, { anchor }: LabelRequest) =>
    anchor.left > slot.left - GAP_PX && anchor.right < slot.right + GAP_PX;

  requests.forEach((request, index) => {
    const size = area.measure(request.text, isStrong(request.tone));
    if (request.inset !== undefined) {
      const slot = { left: request.inset, right: request.inset + size, top: y - LABEL_HEIGHT_PX / 2 };
      placed.push({ ...request, ...slot, side: 'on', stem: false });
      return;
    }
    const slots = (['above', 'below'] as const).flatMap((side) => {
      const row = placed.filter((label) => label.side === side);
      return freeLefts(request.anchor, size, row, area.width).map((left) => ({
        side,
        top: tops[side],
        left,
        right: left + size,
      }));
    });
    if (slots.length === 0) return;

    const rivals = ({ tone, lit }: LabelRequest) =>
      request.lit ? lit : tone !== 'soft' || request.tone === 'soft';
    const waiting = requests.slice(index + 1).filter((other) => other.inset === undefined && rivals(other));
    const best = least(slots, (slot) => {
      const otherRow = placed.filter(({ side }) => side !== slot.side && side !== 'on');
      const inTheWay = waiting.filter((other) => covers(slot, other));
      const offCentre = (2 * Math.abs(slot.left - idealLeft(request.anchor, size))) / size;
      return (
        sum(inTheWay, (other) =>
          otherRow.some((label) => covers(label, other)) ? COST.shutOut : COST.covering,
        ) +
        crossings[slot.side].reduce((cost, each) => (overlaps(each, slot, 1) ? cost + each.cost : cost), 0) +
        COST.offCentre * Math.min(offCentre, 1.5) +
        (request.side
          ? COST.shutOut * Number(slot.side !== request.side)
          : COST.below * Number(slot.side === 'below'))
      );
    });
    if (!best) return;
    const stem =
      request.pointed &&
      requests.some(
        (other) =>
          other !== request && other.pointed && rivals(other) && overlaps(best, other.anchor, BESIDE_PX + 1),
      );
    placed.push({ ...request, ...best, stem });
  });
  return placed;
}

/** Centred on a dot, or at the start of a long stretch. */
function idealLeft({ left, right }: Extent, size: number): number {
  return Math.min((left + right - size) / 2, left + BESIDE_PX);
}

/** Where a label can begin in a row so that it is whole, clear of the others, and still by its anchor. */
function freeLefts(anchor: Extent, size: number, row: readonly Extent[], width: number): number[] {
  const overhang = anchor.right - anchor.left >= 2 * size ? 0 : size + BESIDE_PX;
  const first = Math.max(anchor.left - overhang, 0);
  const last = Math.min(anchor.right + overhang, width) - size;
  if (first > last) return [];
  const wishes = [
    idealLeft(anchor, size),
    first,
    last,
    ...range(anchor.left + BESIDE_PX, anchor.right - size, 30),
    ...row.flatMap(({ left, right }) => [right + GAP_PX, left - GAP_PX - size]),
  ];
  return [...new Set(wishes.map((left) => rounded(clamp(left, first, last))))].filter(
    (left) => !row.some((other) => overlaps({ left, right: left + size }, other, GAP_PX - 1)),
  );
}

/** Where arrows pass through the row of labels at `top`, and what it costs a label to lie there. */
function crossingsOf(arrows: readonly Arrow[], top: number): (Extent & { readonly cost: number })[] {
  const bottom = top + LABEL_HEIGHT_PX;
  return arrows
    .filter(({ y1, y2 }) => Math.max(y1, y2) > top && Math.min(y1, y2) < bottom)
    .map(({ x1, y1, x2, y2, tone }) => {
      const xAt = (y: number) =>
        x1 + ((x2 - x1) * (clamp(y, Math.min(y1, y2), Math.max(y1, y2)) - y1)) / (y2 - y1);
      return {
        left: Math.min(xAt(top), xAt(bottom)),
        right: Math.max(xAt(top), xAt(bottom)),
        cost: tone === 'trouble' ? COST.troubleCrossing : COST.crossing,
      };
    });
}
