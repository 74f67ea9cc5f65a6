import { answer } from '../cluster/terminal/interpret.ts';
import { shellWord } from '../cluster/terminal/complete.ts';
import type { Line } from '../cluster/terminal/shell.ts';
import { visible } from '../explain/export/visible.ts';
import { positionAfter } from '../judge/history/position.ts';
import { judge } from '../judge/judge.ts';
import { writeScenario } from '../scenario/write.ts';
import { InputError, printJson } from './output.ts';
import { loadSource, type SourceOptions } from './source.ts';

export interface ExecOptions extends SourceOptions {
  readonly at?: number;
}

/** A tab stays a tab, since `--output text` is made of them. */
function write({ from, text }: Line): void {
  const shown = text.split('\t').map(visible).join('\t');
  process[from === 'stdout' ? 'stdout' : 'stderr'].write(
    `${from === 'volrace' ? 'volrace: ' : ''}${shown}\n`,
  );
}

export async function exec(source: string, words: readonly string[], options: ExecOptions): Promise<void> {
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
