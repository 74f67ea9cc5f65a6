import { greatest, groups, sum } from 'd3-array';
import type { Move } from './moves.ts';
import type { FoundRace } from './types.ts';

/** A move with only the direction of its shift, and not the size. */
function shapeOf(move: Move): string {
  if (move.kind === 'shift') return JSON.stringify([move.event, Math.sign(move.shiftMs)]);
  return JSON.stringify('event' in move ? { ...move, atMs: undefined } : move);
}

function likenessOf({ moves, findings }: FoundRace): string {
  const harms = findings.map(({ kind, volume, untilMs }) => `${kind} ${volume} ${untilMs === null}`);
  return JSON.stringify([moves.map(shapeOf).toSorted(), harms.toSorted()]);
}

/** Hits are told apart before they are shrunk, so two can shrink to the same moves and findings. The more damaging stays. */
export function withoutRepeats(races: readonly FoundRace[]): FoundRace[] {
  return groups(races, likenessOf).flatMap(([, alike]) => {
    const worst = greatest(alike, ({ damage }) => damage.length);
    return worst ? [{ ...worst, hits: sum(alike, ({ hits }) => hits) }] : [];
  });
}
