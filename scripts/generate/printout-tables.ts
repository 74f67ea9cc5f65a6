import { groups } from 'd3-array';
import { formatCount } from '../../src/scenario/text.ts';
import { RECORDING_NAMES } from '../lab/committed.ts';
import { compare } from '../lab/compare/compare.ts';
import { OMISSIONS } from '../lab/compare/omissions.ts';
import { misprints } from '../lab/compare/printouts.ts';
import { committedPrintouts } from '../lab/printouts.ts';
import { code, withTables } from './table.ts';

const known = new Map<string, ReturnType<typeof misprints>>();

export function committedMisprints(name: string): ReturnType<typeof misprints> {
  const all = known.has(name) ? undefined : committedPrintouts(name);
  if (all) known.set(name, misprints(all, compare(all.recording)));
  return known.get(name) ?? [];
}

/** docs/reference/terminal.md with its tables on the real kubectl written afresh. */
export function withPrintoutTables(doc: string): Promise<string> {
  const forms = groups(RECORDING_NAMES.flatMap(committedMisprints), ({ command }) =>
    [command[0], ...(/-o ?(\w+)/.exec(command.join(' ')) ?? []).slice(0, 1)].join(' '),
  );
  const counts = forms
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([form, compared]) => [
      code(form),
      formatCount(compared.length),
      compared.filter(({ differences }) => differences.length > 0).length,
    ]);
  return withTables(doc, [
    { heading: ['Form', 'Printouts compared', 'That differ'], rows: counts },
    { heading: ['Left out'], rows: OMISSIONS.map(({ what }) => [what]) },
  ]);
}
