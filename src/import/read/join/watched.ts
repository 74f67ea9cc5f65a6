import { group, max } from 'd3-array';
import type { ClockOffsets } from '../../observations.ts';
import { hasTime, type Timed } from './entries.ts';

/**
 * A watch begins by listing its objects, in no order of time. So a change without a time follows the latest time so far
 * in its own watch, and not its neighbour in the text.
 */
export function placeWatched(all: readonly Timed[], offsets: ClockOffsets): void {
  const watched = all.filter(({ entry }) => entry.stream !== undefined);
  for (const stream of group(watched, ({ entry }) => `${entry.source} ${entry.stream}`).values()) {
    const listed = stream.filter(({ entry }) => entry.when.timing === 'relative');
    let latestMs = max(listed, ({ atMs }) => atMs) ?? stream.find(hasTime)?.atMs;
    if (latestMs === undefined) continue;
    for (const timed of stream) {
      if (hasTime(timed)) latestMs = Math.max(latestMs, timed.atMs);
      else timed.atMs = latestMs + (offsets[timed.clock] ?? 0);
    }
  }
}
