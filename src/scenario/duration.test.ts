import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDuration, parseDuration } from './duration.ts';

test.each([
  ['0s', 0],
  ['250ms', 250],
  ['1.001s', 1001],
  ['6m', 360_000],
  ['1m30s', 90_000],
  ['-1h500ms', -3_600_500],
])('reads %s', (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

test.each(['90 s', '1.5m', '1m 30s', '90S', ' +90 seconds ', '1 min 30 sec', '.025h', '90000000us'])(
  'reads %s as 90 seconds',
  (text) => {
    expect(parseDuration(text)).toBe(90_000);
  },
);

test.each(['', '5', 's', '1m30', '1,5s', '1 500ms', '1.2.3s', '3 weeks', '--1s', '1m-3s', '1e3s'])(
  'finds no duration in "%s"',
  (text) => {
    expect(parseDuration(text)).toBeUndefined();
  },
);

test('writes no zero parts', () => {
  const written = [0, -250, 1500, 360_000, 90_000, -3_630_000].map(formatDuration);
  expect(written).toEqual(['0s', '-250ms', '1.5s', '6m', '1m30s', '-1h30s']);
});

test('reads back what it writes', () => {
  const property = fc.property(fc.integer(), (ms) => {
    expect(parseDuration(formatDuration(ms))).toBe(ms);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
