import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import checked from '../../src/versions/checked.json';
import { tallies, withLabTables } from './lab-tables.ts';

test('docs/fidelity.md and the page count the recordings, as `npm run generate` writes them', async () => {
  const doc = readFileSync('docs/fidelity.md', 'utf8');
  expect(doc).toMatch(/^\| 1\.34\.3 +\| Real/m);
  expect(doc).toBe(await withLabTables(doc));
  expect(checked).toEqual(tallies());
});
