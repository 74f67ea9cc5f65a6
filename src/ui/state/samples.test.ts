import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import SAMPLE from './samples/every-key-v1.json';

const UI = join(import.meta.dirname, '..');

/** A call of `stored` or `shelf`, or a key that is written out. */
const STORAGE_NAME = /(?:\b(?:stored|shelf)(?:<.*>)?\(\s*'|_KEY = 'volrace\.)([\w-]+)'/g;

test('every key of the browser’s storage has a sample: add one, and open it in e2e/stored-samples.spec.ts', () => {
  const used = readdirSync(UI, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .flatMap((path) => [...readFileSync(join(UI, path), 'utf8').matchAll(STORAGE_NAME)])
    .map(([, name]) => name);
  const sampled = Object.keys({ ...SAMPLE.localStorage, ...SAMPLE.sessionStorage });
  expect(used).toEqual(expect.arrayContaining(['draft', 'progress', 'theme']));
  expect(used.filter((name) => !sampled.some((key) => key.split('.')[1] === name))).toEqual([]);
});
