import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { LIBRARY } from '../../src/library/index.ts';
import { idsAndTimes, idsFile } from '../../src/library/pinned/ids.test-support.ts';
import { committedScores } from '../lab/accuracy/score.ts';
import { withAccuracyTable } from './accuracy-table.ts';
import { tallies } from './lab-tables.ts';
import { withPrintoutTables } from './printout-tables.ts';
import { REFERENCE_TABLES } from './reference-tables.ts';
import { withTables } from './table.ts';

// Writes the files that follow from the code, the library and the lab's recordings. Tests only compare with them.

async function rewrite(path: string, change: (doc: string) => Promise<string>): Promise<void> {
  writeFileSync(path, await change(readFileSync(path, 'utf8')));
}

for (const [path, tables] of Object.entries(REFERENCE_TABLES))
  await rewrite(path, (doc) => withTables(doc, tables));
await rewrite('docs/reference/terminal.md', withPrintoutTables);
await rewrite('docs/reference/diagnosis-accuracy.md', async (doc) =>
  withAccuracyTable(doc, await committedScores()),
);

writeFileSync('src/versions/checked.json', `${JSON.stringify(tallies(), null, 2)}\n`);

// An entry that is already pinned is written again only on request, since links hold its ids.
for (const entry of LIBRARY) {
  if (process.argv.includes('ids') || !existsSync(idsFile(entry.name)))
    writeFileSync(idsFile(entry.name), idsAndTimes(entry));
}
