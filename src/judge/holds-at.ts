import type { Interval } from './types.ts';

export function holdsAt({ fromMs, untilMs }: Interval, atMs: number): boolean {
  return fromMs <= atMs && atMs < (untilMs ?? Infinity);
}
