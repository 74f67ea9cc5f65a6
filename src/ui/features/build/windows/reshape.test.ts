import { expect, test } from 'vitest';
import { timeScale } from '../../../kit/geometry/timeScale.ts';
import { drawn, keyed, reshaped } from './reshape.ts';

/** Ten seconds take the first 100 px, and ten minutes the next. */
const scale = timeScale([0, 10_000, 610_000], [0, 100, 200]);
const short = { fromMs: 2000, untilMs: 5000 };

test('a window is drawn in either direction, at round times, and never before time 0', () => {
  expect(drawn(scale, 51, 19)).toEqual(short);
  expect(drawn(scale, 50, -30)).toEqual({ fromMs: 0, untilMs: 5000 });
});

test('a moved window keeps its duration where the axis is squeezed', () => {
  expect(reshaped(scale, short, 'whole', 30, 158)).toEqual({ fromMs: 300_000, untilMs: 303_000 });
});

test('an edge stops at the other', () => {
  expect(reshaped(scale, short, 'from', 20, 90)).toEqual({ fromMs: 4999, untilMs: 5000 });
  expect(keyed(short, 'until', 'PageDown', false)).toEqual({ fromMs: 2000, untilMs: 2001 });
});

test('keys take away the end of a window and give it one again', () => {
  const endless = { fromMs: 2000, untilMs: null };
  expect(keyed(short, 'until', 'End', false)).toEqual(endless);
  expect(keyed(endless, 'until', 'ArrowRight', false)).toEqual(endless);
  expect(keyed(endless, 'until', 'ArrowLeft', false)).toEqual({ fromMs: 2000, untilMs: 62_000 });
  expect(keyed(short, 'whole', 'Tab', false)).toBeUndefined();
});
