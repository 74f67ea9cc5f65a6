import { InvalidArgumentError, type Command } from 'commander';
import { NOT_MODELLED } from '../cluster/terminal/shell.ts';
import { parseDuration } from '../scenario/duration.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { ExecOptions } from './exec.ts';

function parseAt(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined && ms >= 0 && ms <= LIMITS.virtualTimeMs) return ms;
  throw new InvalidArgumentError('Give a time from 0s to 30d with its unit, such as 90s or 2m10s.');
}

/** The terminal's programs are loaded on demand, so that other commands start sooner. */
export function addExecOptions(command: Command): void {
  command
    .description('print what a kubectl, oc, aws or openstack command would print at a time of the run')
    .argument('<command...>', 'in quotes, or after --')
    .option('--at <time>', "such as 2m10s (default: a link's playhead)", parseAt)
    .addHelpText(
      'after',
      `\nIt exits as the command would, or with ${NOT_MODELLED} if that is not modelled. Nothing is really executed.`,
    )
    .action(async (source: string, words: string[], options: ExecOptions) => {
      const { exec } = await import('./exec.ts');
      await exec(source, words, options);
    });
}
