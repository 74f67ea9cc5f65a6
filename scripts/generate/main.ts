import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { LIBRARY } from '../../src/library/index.ts';
import { idsAndTimes, idsFile } from '../../src/library/pinned/ids.test-support.ts';
import { committedScores } from '../lab/accuracy/score.ts';
import { withAccuracyTable } from './accuracy-table.ts';
import { tallies, withLabTables } from './lab-tables.ts';
import { withLibraryTable } from './library-table.ts';
import { withPrintoutTables } from './printout-tables.ts';

// Writes the files that follow from the library and the lab's recordings. Tests only compare with them.

writeFileSync('docs/library.md', await withLibraryTable(readFileSync('docs/library.md', 'utf8')));

writeFileSync('docs/fidelity.md', await withLabTables(readFileSync('docs/fidelity.md', 'utf8')));
writeFileSync('src/versions/checked.json', `${JSON.stringify(tallies(), null, 2)}\n`);

writeFileSync('docs/terminal.md', await withPrintoutTables(readFileSync('docs/terminal.md', 'utf8')));

const accuracy = readFileSync('docs/diagnosis-accuracy.md', 'utf8');
writeFileSync('docs/diagnosis-accuracy.md', await withAccuracyTable(accuracy, await committedScores()));

// An entry that is already pinned is written again only on request, since links hold its ids.
for (const entry of LIBRARY) {
  if (process.argv.includes('ids') || !existsSync(idsFile(entry.name)))
    writeFileSync(idsFile(entry.name), idsAndTimes(entry));
}
