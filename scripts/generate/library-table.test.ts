import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withLibraryTable } from './library-table.ts';

test('docs/library.md lists every entry, as `npm run generate` writes it', async () => {
  const doc = readFileSync('docs/library.md', 'utf8');
  expect(doc).toBe(await withLibraryTable(doc));
});
