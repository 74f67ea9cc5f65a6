import { expect, test } from 'vitest';
import { formatCount, formatSpan, formatTime, inWords } from './text.ts';

test.each([
  [0, '0 s', '0 ms'],
  [250, '0.25 s', '250 ms'],
  [15_553, '15.55 s', '15.6 s'],
  [59_999, '1 min', '1 min'],
  [123_449, '2 min 3.4 s', '2 min 3 s'],
  [3_599_990, '1 h', '1 h'],
  [3_615_400, '1 h 15 s', '1 h'],
  [19_000_000, '5 h 16 min 40 s', '5 h 17 min'],
  [90_060_000, '1 d 1 h 1 min', '1 d 1 h'],
  [172_860_000, '2 d 1 min', '2 d'],
])('%d ms is the instant %s and the length %s', (ms, instant, length) => {
  expect([formatTime(ms), formatSpan(ms), formatSpan(-ms)]).toEqual([instant, length, length]);
});

test('long lists are counted', () => {
  expect([['a'], ['a', 'b', 'c'], ['a', 'b', 'c', 'd']].map((items) => inWords(items))).toEqual([
    'a',
    'a, b and c',
    'a, b and 2 more',
  ]);
});

test.each([0, 7, 999, 1000, 12_345, 100_000, 1_234_567])('%d is grouped as English groups it', (count) => {
  expect(formatCount(count)).toBe(count.toLocaleString('en'));
});
