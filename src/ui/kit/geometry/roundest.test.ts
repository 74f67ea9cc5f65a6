import { expect, it } from 'vitest';
import { roundestBetween } from './roundest.ts';

it.each([
  [13_740, 13_860, 13_800],
  [-14_200, -13_700, -14_000],
  [52_000, 71_000, 60_000],
  [-40, 90, 0],
  [12.2, 12.4, 12],
])('the roundest time from %d to %d is %d', (fromMs, untilMs, roundest) => {
  expect(roundestBetween(fromMs, untilMs).ms).toBe(roundest);
});
