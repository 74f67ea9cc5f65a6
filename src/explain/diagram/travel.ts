import type { Position } from '../../judge/history/position.ts';
import type { Analysis } from '../../judge/types.ts';
import { journeyOf } from './messages.ts';

/** A shorter wait shows on no timer, so it gets none of an animation's time. */
const NOTICEABLE_MS = 1000;

/**
 * The way from one place in a run to a later event, as a function from 0 to 1. The wait comes first and then the
 * event's own flight, each with half of the way, since in true scale a message would arrive between two frames.
 * Null if neither would show.
 */
export function wayBetween(
  analysis: Analysis,
  from: Position,
  to: Position,
): ((share: number) => Position) | null {
  const event = analysis.events[to.index];
  if (!event || event.atMs !== to.atMs || from.index >= to.index) return null;
  const sentMs = Math.max(journeyOf(analysis, event).sent.atMs, from.atMs);
  const [waits, flies] = [sentMs - from.atMs >= NOTICEABLE_MS, sentMs < to.atMs];
  if (!waits && !flies) return null;
  const turn = waits ? (flies ? 0.5 : 1) : 0;
  return (share) => {
    if (share <= 0 || share >= 1) return share <= 0 ? from : to;
    const atMs =
      share < turn
        ? from.atMs + ((sentMs - from.atMs) * share) / turn
        : sentMs + ((to.atMs - sentMs) * (share - turn)) / (1 - turn);
    let { index } = from;
    while (index + 1 < to.index && (analysis.events[index + 1]?.atMs ?? Infinity) <= atMs) index++;
    return { index, atMs };
  };
}
