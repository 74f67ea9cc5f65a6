import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIBRARY } from '../index.ts';
import { idsAndTimes, idsFile } from './ids.test-support.ts';

// Links hold event ids, so a changed one is a break. This is no vitest snapshot, so that `-u` cannot accept it.
test.each(LIBRARY)('$name keeps its ids, times and findings (npm run generate -- ids)', (entry) => {
  expect(idsAndTimes(entry)).toBe(readFileSync(idsFile(entry.name), 'utf8'));
});
