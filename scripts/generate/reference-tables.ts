import { BUNDLE_LIMITS } from '../../src/import/read/bytes/limits.ts';
import { MOST_BYTES } from '../../src/import/read/bytes/refusal.ts';
import { LIMITS as SOURCE_LIMITS } from '../../src/import/read/source-recorder.ts';
import { PHASES } from '../../src/judge/downtime/phases.ts';
import { groupOf, GROUPS } from '../../src/library/groups.ts';
import { LIBRARY } from '../../src/library/index.ts';
import { formatCount } from '../../src/scenario/text.ts';
import { commandTables } from './command-tables.ts';
import { keyTable } from './key-table.ts';
import { agreementTable, labTables } from './lab-tables.ts';
import { scenarioTables } from './scenario-tables.ts';
import { code, type Table } from './table.ts';

function library(): Table {
  return {
    heading: ['Name', 'Group', 'Verdict', 'Source', 'Fix or remedy'],
    rows: LIBRARY.map((entry) => {
      const { name, bug } = entry;
      return [
        code(name),
        GROUPS[groupOf(entry)].title,
        bug?.expected.verdict ?? 'healthy',
        bug ? `[${bug.source.label}](${bug.source.url})` : '',
        bug ? (bug.fix?.label ?? 'none') : '',
      ];
    }),
  };
}

function phases(): Table {
  return {
    heading: ['Phase', 'Holds while'],
    rows: Object.entries(PHASES).map(([name, { meaning }]) => [code(name), meaning.replace(/\.$/, '')]),
  };
}

function importLimits(): Table {
  const { files, readBytes, records, tarBytes, nesting } = BUNDLE_LIMITS;
  const { keptFreely, repeats, keptAtMost } = SOURCE_LIMITS;
  const gigabytes = (bytes: number) => `${bytes / 1e9} GB`;
  return {
    heading: ['Of', 'At most'],
    rows: [
      ['A file, or an inner or piped archive', `${gigabytes(MOST_BYTES)} inflated`],
      [
        'A folder or archive',
        `${formatCount(files)} files, ${gigabytes(readBytes)} read, and ${formatCount(records)} events and objects`,
      ],
      ['A tar', `${gigabytes(tarBytes)} inflated, skipped files included`],
      ['Nested archives', `${nesting} deep`],
      [
        'Events in a source',
        `${formatCount(keptFreely)}, then ${repeats} more of each kind per volume, up to ${formatCount(keptAtMost)}`,
      ],
    ],
  };
}

/** The tables that need no simulation, by page. */
export const REFERENCE_TABLES: Readonly<Record<string, readonly Table[]>> = {
  'README.md': [agreementTable()],
  'docs/reference/command-line.md': commandTables(),
  'docs/reference/fidelity.md': labTables(),
  'docs/reference/findings.md': [phases()],
  'docs/reference/keys.md': [await keyTable()],
  'docs/reference/library.md': [library()],
  'docs/reference/log-formats.md': [importLimits()],
  'docs/reference/scenario-format.md': scenarioTables(),
};
