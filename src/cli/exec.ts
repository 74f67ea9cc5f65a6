import { InvalidArgumentError, type Command } from 'commander';
import { answer, NOT_MODELLED } from '../cluster/terminal/interpret.ts';
import { shellWord } from '../cluster/terminal/complete.ts';
import type { Line } from '../cluster/terminal/shell.ts';
import { visible } from '../explain/export/visible.ts';
import { positionAfter } from '../judge/history/position.ts';
import { judge } from '../judge/judge.ts';
import { parseDuration } from '../scenario/duration.ts';
import { LIMITS } from '../scenario/limits.ts';
import { writeScenario } from '../scenario/write.ts';
import { InputError, printJson } from './output.ts';
import { loadSource, type SourceOptions } from './source.ts';

interface ExecOptions extends SourceOptions {
  readonly at?: number;
}

function parseAt(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined && ms >= 0 && ms <= LIMITS.virtualTimeMs) return ms;
  throw new InvalidArgumentError('Give a time from 0s to 30d with its unit, such as 90s or 2m10s.');
}

/** A tab stays a tab, since `--output text` is made of them. */
function write({ from, text }: Line): void {
  const shown = text.split('\t').map(visible).join('\t');
  process[from === 'stdout' ? 'stdout' : 'stderr'].write(
    `${from === 'volrace' ? 'volrace: ' : ''}${shown}\n`,
  );
}

async function exec(source: string, words: readonly string[], options: ExecOptions): Promise<void> {
  const { scenario, playheadMs } = await loadSource(source, options);
  const atMs = options.at ?? playheadMs;
  if (atMs === null)
    throw new InputError('Say when with --at, such as --at 2m. Only a link has a time of its own.');
  const run = judge(scenario);
  const text = words.length === 1 ? words.join('') : words.map(shellWord).join(' ');
  const { lines, exitCode, session, actions } = answer(
    { run, ...positionAfter(run, atMs), host: null },
    text,
  );
  process.exitCode = exitCode;
  if (!options.json) return lines.forEach(write);
  const textOf = (stream: Line['from']) =>
    lines.map(({ from, text: own }) => (from === stream ? `${own}\n` : '')).join('');
  printJson({
    stdout: textOf('stdout'),
    stderr: textOf('stderr'),
    remarks: textOf('volrace'),
    exitCode,
    atMs: session.atMs,
    scenario: actions.length > 0 ? writeScenario(session.run.scenario) : null,
  });
}

export function addExecOptions(command: Command): void {
  command
    .description('print what a kubectl, oc, aws or openstack command would print at a time of the run')
    .argument('<command...>', 'in quotes, or after --')
    .option('--at <time>', "such as 2m10s (default: a link's playhead)", parseAt)
    .addHelpText(
      'after',
      `\nIt exits as the command would, or with ${NOT_MODELLED} if that is not modelled. Nothing is really executed.`,
    )
    .action(exec);
}
