import { expect, test } from 'vitest';
import { overlaps } from '../../../kit/geometry/plotArea.ts';
import { layoutStrip } from './stripLayout.ts';

const area = { scale: { x: (ms) => ms / 100 }, width: 1000, measure: (text) => 6 * text.length };
const rowWith = (...xs) => ({
  dots: xs.map((x) => ({ x, size: 'major' })),
  moves: [],
  target: null,
  labels: [],
});
const windowsOf = (...edges) =>
  edges.map(([fromMs, verdict], index) => ({
    fromMs,
    toMs: (edges[index + 1]?.[0] ?? 100_000) - 1,
    verdict,
  }));

test('a window that a dot hides is named beside itself, clear of dots and other labels', () => {
  const parts = layoutStrip(
    windowsOf([0, 'healthy'], [40_000, 'unsafe'], [40_020, 'healthy']),
    rowWith(400, 440),
    area,
  );
  const narrow = parts.at(-1);
  expect(narrow).toMatchObject({ isNarrow: true, label: { text: 'unsafe, 20 ms wide →' } });
  const others = [...parts.slice(0, -1).map(({ label }) => label), { left: 394, right: 406 }];
  expect(others.filter((other) => overlaps(other, narrow.label))).toEqual([]);
});

test('its name never lies beyond another window, which it would seem to name', () => {
  const windows = windowsOf(
    [0, 'healthy'],
    [2000, 'unsafe'],
    [2020, 'healthy'],
    [10_000, 'stuck'],
    [11_000, 'healthy'],
  );
  const { label } = layoutStrip(windows, rowWith(20), area).find(({ window }) => window.verdict === 'unsafe');
  expect(label.text).toBe('← unsafe');
  expect(label.right).toBeLessThanOrEqual(100);
});

test('its name never lies beyond a large dot, which it would seem to point at', () => {
  const windows = windowsOf([0, 'healthy'], [40_000, 'unsafe'], [40_020, 'healthy']);
  const nameAmong = (...xs) => layoutStrip(windows, rowWith(...xs), area).at(-1).label;
  expect(nameAmong(370, 430)).toBeNull();
  expect(nameAmong(370, 480)).toMatchObject({ text: '← unsafe' });
});
