import type { Message, Thing } from '../../../../explain/diagram/types.ts';
import { clamp, overlaps, rounded, type Extent } from '../../../kit/geometry/plotArea.ts';
import type { Measure } from '../../../kit/geometry/text.ts';
import { bottomOf, middleOf, type Plan } from './plan.ts';
import { fitted } from './words.ts';

export const PILL_PX = 22;
export const PILL_PADDING_PX = 10;
const MOST_PILLS = 4;
const BEND_PX = 14;

export interface Pill extends Extent {
  readonly message: Message;
  readonly text: string;
  /** From its sender along the strip to its receiver, or from the pill to the box that acts by itself. */
  readonly wire: string | null;
}

function socketOf({ kind, name }: Thing, { parties, zones, folded }: Plan) {
  if (kind === 'node') {
    const box =
      zones.flatMap(({ nodes }) => nodes).find(({ cast }) => cast.name === name) ?? (name ? folded : null);
    return box && { x: rounded(box.x + box.width * 0.7), y: box.y };
  }
  const box = [...parties].find(([party]) => party === kind)?.[1];
  return box && { x: rounded(middleOf(box)), y: bottomOf(box) };
}

/** Every message travels along one strip that holds nothing else, so a pill can only meet another pill. */
export function layoutMessages(messages: readonly Message[], plan: Plan, measure: Measure): Pill[] {
  const { stripY: y, width } = plan;
  const pills: Pill[] = [];
  for (const message of messages.slice(0, MOST_PILLS)) {
    const [from, to] = [message.from && socketOf(message.from, plan), socketOf(message.to, plan)];
    const text = fitted([message.text], Math.min(width - 48, 300), measure, true);
    const size = measure(text, true) + 2 * PILL_PADDING_PX;
    const end = to?.x ?? width / 2;
    const way = from ? Math.sign(end - from.x) : 0;
    // It stops short of both bends, so that they and the arrowhead stay in sight.
    const short = way * Math.min(size / 2 + BEND_PX, Math.abs(end - (from?.x ?? end)) / 2);
    const middle = from ? from.x + short + (end - from.x - 2 * short) * message.progress : end;
    const lefts = [middle - size / 2, ...pills.flatMap((other) => [other.right + 6, other.left - 6 - size])];
    const free = lefts
      .map((left) => rounded(clamp(left, 4, width - size - 4)))
      .map((left) => ({ left, right: left + size }))
      .find((extent) => pills.every((other) => !overlaps(extent, other, 4)));
    if (!free) continue;
    const bend = way * Math.min(BEND_PX, Math.abs(end - (from?.x ?? end)) / 2);
    const start = from
      ? `M${from.x},${from.y}V${y + (from.y < y ? -8 : 8)}Q${from.x},${y} ${from.x + bend},${y}H${end - bend}`
      : `M${end},${y}`;
    const wire = to ? `${start}Q${end},${y} ${end},${y + (to.y < y ? -8 : 8)}V${to.y}` : null;
    pills.push({ message, text, wire, ...free });
  }
  return pills;
}
