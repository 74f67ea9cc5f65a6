import { InvalidArgumentError, type Command } from 'commander';
import type { ClockOffsets } from '../import/observations.ts';
import { parseDuration } from '../scenario/duration.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { ImportOptions } from './import.ts';

function addOffset(text: string, earlier: ClockOffsets | undefined): ClockOffsets {
  const split = text.lastIndexOf('=');
  const ms = parseDuration(text.slice(split + 1));
  if (split < 1 || ms === undefined || Math.abs(ms) > LIMITS.virtualTimeMs)
    throw new InvalidArgumentError('Write a file or a clock and up to 30 days, such as kubelet.log=-9h.');
  return { ...earlier, [text.slice(0, split)]: ms };
}

/** The importer is loaded on demand, since it is a third of the program's code. */
export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('read logs, say what blocks each volume, and fit a scenario')
    .argument(
      '<file...>',
      'logs, events or kubectl output, or a folder, zip or tar of them; - for standard input',
    )
    .option('--volume <name>', 'diagnose this volume, and not the one with the plainest trouble')
    .option(
      '--offset <file=duration>',
      'add to the times in a file, or of one clock; may be repeated',
      addOffset,
    )
    .option('--drain <node>', 'make a scenario of a dump or of manifests, and drain this node in it')
    .option('--keep-names', 'keep the real names of the volume, nodes and pods in the scenario')
    .option('--json', 'print JSON')
    .action(async (files: string[], options: ImportOptions) => {
      const { importLogs } = await import('./import.ts');
      await importLogs(files, options);
    });
}
