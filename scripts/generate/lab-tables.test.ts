import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import checked from '../../src/versions/checked.json';
import { labTables, tallies } from './lab-tables.ts';
import { withTables } from './table.ts';

test('docs/reference/fidelity.md and the page count the recordings, as `npm run generate` writes them', async () => {
  const doc = readFileSync('docs/reference/fidelity.md', 'utf8');
  expect(doc).toMatch(/^\| 1\.34\.3 +\| Real/m);
  expect(doc).toBe(await withTables(doc, labTables()));
  expect(checked).toEqual(tallies());
});
