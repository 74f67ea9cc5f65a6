import { expect, test } from 'vitest';
import { SpamFilter } from './spam-filter.ts';

const posting = (atMs, more) => ({
  atMs,
  from: 'kubelet',
  type: 'Warning',
  object: { kind: 'pod', key: 'web-0' },
  ...more,
});

function exhausted(eventLimit) {
  const filter = new SpamFilter({ eventLimit });
  const admitted = Array.from({ length: 40 }, () => filter.admits('a', posting(0))).filter(Boolean).length;
  return { filter, admitted };
}

test('after 25 Events on one object, one more is let through every five minutes', () => {
  const { filter, admitted } = exhausted('per-object');
  expect(admitted).toBe(25);
  expect([299_000, 300_000, 301_000, 600_000].map((atMs) => filter.admits('a', posting(atMs)))).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

test('another object, another program and a restarted one have allowances of their own', () => {
  const { filter } = exhausted('per-object');
  expect(filter.admits('a', posting(0, { object: { kind: 'pod', key: 'web-1' } }))).toBe(true);
  expect(filter.admits('b', posting(0))).toBe(true);
  filter.restarted('a');
  expect(filter.admits('a', posting(0))).toBe(true);
});

test('warnings crowd out a Normal Event only where the types share an allowance', () => {
  const admitsNormal = (limit) => exhausted(limit).filter.admits('a', posting(0, { type: 'Normal' }));
  expect(['per-object', 'per-type', null].map(admitsNormal)).toEqual([false, true, true]);
});
