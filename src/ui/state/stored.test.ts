import * as v from 'valibot';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ScenarioError } from '../../scenario/error.ts';
import { shelf, stored, type Format } from './stored.ts';

const format: Format<number> = {
  version: 2,
  read: (data, version) => (version === 1 ? Number(data) : v.parse(v.number(), data)),
};
const score = stored('score', format);
const items = new Map<string, string>();
let room = Infinity;

beforeEach(() => {
  items.clear();
  room = Infinity;
  vi.stubGlobal('localStorage', {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index],
    getItem: (key: string) => items.get(key) ?? null,
    removeItem: (key: string) => items.delete(key),
    setItem: (key: string, text: string) => {
      if (!items.has(key) && items.size >= room) throw new DOMException('', 'QuotaExceededError');
      items.set(key, text);
    },
  });
});
afterEach(() => void vi.unstubAllGlobals());

test('a value is stored with its format version, and an older one is upgraded', () => {
  expect(score.load()).toEqual({});
  expect(score.save(3)).toBeUndefined();
  expect(items.get('volrace.score')).toBe('{"version":2,"data":3}');
  items.set('volrace.score', '{"version":1,"data":"4"}');
  expect(score.load()).toEqual({ value: 4 });
});

test('newer data is left alone, whichever of its formats is the newer', () => {
  items.set('volrace.score', '{"version":3,"data":[]}');
  expect(score.save(1)?.reason).toBe('too-new');
  expect(items.get('volrace.score')).toBe('{"version":3,"data":[]}');

  const read = () => {
    throw new ScenarioError('Too new.', { reason: 'too-new' });
  };
  expect(stored('score', { version: 3, read }).load().problem?.reason).toBe('too-new');
});

test('corrupt data is copied aside before a save, and stays if there is no room for the copy', () => {
  items.set('volrace.score', '{"vers');
  expect(score.load().problem).toMatchObject({ reason: 'corrupt', text: '{"vers' });
  room = 1;
  expect(score.save(1)?.reason).toBe('full');
  expect([...items.values()]).toEqual(['{"vers']);
  room = 2;
  expect(score.save(1)).toBeUndefined();
  expect([...items.values()]).toEqual(['{"version":2,"data":1}', '{"vers']);
});

test('a shelf lists what it can read beside what it cannot', () => {
  const scores = shelf('scores', format);
  scores.at('b').save(2);
  score.save(9);
  items.set('volrace.scores.a', 'null');
  expect(scores.list().value).toMatchObject([
    { name: 'a', problem: { reason: 'corrupt' } },
    { name: 'b', value: 2 },
  ]);
});

test('blocked storage is a problem, not an exception', () => {
  vi.stubGlobal('localStorage', undefined);
  const problems = [score.load().problem, score.save(1), score.remove(), shelf('s', format).list().problem];
  expect(problems.map((problem) => problem?.reason)).toEqual(Array(4).fill('blocked'));
});
