import { expect, test } from 'vitest';
import { objectionTo } from './layers.js';

test.each([
  ['judge/judge.ts', 'model/trace.ts', null],
  ['model/trace.ts', 'judge/judge.ts', 'model/ may not import judge/.'],
  ['model/trace.ts', 'library/index.ts', 'model/ may not import library/.'],
  ['cli/main.ts', 'ui/store.ts', 'cli/ may not import ui/.'],
  ['utils/misc.ts', 'engine/run.ts', 'This folder has no place in scripts/lint/layers.js.'],
])('%s importing %s', (importer, imported, objection) => {
  expect(objectionTo(importer, imported)).toBe(objection);
});
