import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { LIBRARY } from '../../library/index.ts';

it('docs/library.md lists every entry, with its profile and verdict', () => {
  const [, table] = readFileSync('docs/library.md', 'utf8').split('## The entries');
  const rows = [...table.matchAll(/^\| `(\S+)` +\|.*?\| `(\S+)` +\| (\w+)/gm)].map((match) => match.slice(1));
  expect(rows).toEqual(
    LIBRARY.map(({ name, scenario, bug }) => [name, scenario.profile, bug?.expected.verdict ?? 'healthy']),
  );
});
