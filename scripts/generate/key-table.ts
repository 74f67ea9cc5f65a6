import { runnerImport } from 'vite';
import type { Command } from '../../src/ui/timeline/commands/commands.ts';
import { code, type Table } from './table.ts';

const SOURCE = '/src/ui/timeline/commands/commands.ts';

/** What the commands act on needs a browser as soon as it loads, so all that they import is left empty. */
const withoutImports = {
  name: 'without-imports',
  load: (id: string) => (id.endsWith(SOURCE) ? null : 'export {};'),
};

export async function keyTable(): Promise<Table> {
  const { module } = await runnerImport<{ COMMAND_LIST: readonly Command[] }>(`.${SOURCE}`, {
    plugins: [withoutImports],
  });
  return {
    heading: ['Keys', 'Do'],
    rows: module.COMMAND_LIST.filter(({ keys }) => keys.length > 0).map(({ keys, label, description }) => [
      keys.map((key) => code(key === ' ' ? 'Space' : key)).join(', '),
      description ?? label,
    ]),
  };
}
