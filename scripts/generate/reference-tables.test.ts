import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REFERENCE_TABLES } from './reference-tables.ts';
import { withTables } from './table.ts';

test.each(Object.entries(REFERENCE_TABLES))(
  '%s has its tables as `npm run generate` writes them',
  async (path, tables) => {
    const doc = readFileSync(path, 'utf8');
    expect(tables.filter(({ rows }) => rows.length === 0)).toEqual([]);
    expect(doc).toBe(await withTables(doc, tables));
  },
);

test('a page that has lost a table is not taken to be up to date', () => {
  expect(() => withTables('| Key |\n| - |\n', [{ heading: ['Keys'], rows: [] }])).toThrow('"Keys"');
});
