import { parse, type ParseEntry } from 'shell-quote';
import { leftOutInWords, omissionsBefore } from '../../judge/omissions.ts';
import { ScenarioError } from '../../scenario/error.ts';
import { formatCount, formatTime } from '../../scenario/text.ts';
import type { Action } from '../../scenario/types.ts';
import { checkConnection } from './node/login.ts';
import { programNamed } from './programs.ts';
import {
  NOT_MODELLED,
  notModelled,
  NotModelled,
  Shell,
  ToolError,
  type Line,
  type Session,
} from './shell.ts';

export const TERMINAL_LIMITS = { characters: 4000, commands: 20 };

export interface Answer {
  readonly lines: readonly Line[];
  readonly exitCode: number;
  /** Its run has the actions, and its time is after them. */
  readonly session: Session;
  readonly actions: readonly Action[];
}

/** Commands that are joined by pipes, and the operator before them. */
interface Pipeline {
  readonly after: string;
  readonly commands: string[][];
}

function split(line: string): ParseEntry[] {
  if (/\$\(|`/.test(line.replace(/'[^']*'|"[^"$]*"/g, '')))
    throw notModelled('one command inside another', 'Run the inner one, and paste what it prints.');
  try {
    return parse(line, (name) => {
      if (name === '') return undefined;
      throw new NotModelled(`This shell has no variables. Put a value in the place of $${name}.`);
    });
  } catch (error) {
    throw error instanceof NotModelled ? error : new ToolError('bash: bad substitution');
  }
}

function pipelinesIn(line: string): Pipeline[] {
  const pipelines: Pipeline[] = [{ after: ';', commands: [[]] }];
  for (const entry of split(line)) {
    const commands = pipelines.at(-1)?.commands ?? [];
    const words = commands.at(-1) ?? [];
    if (typeof entry === 'string') words.push(entry);
    else if ('comment' in entry) break;
    // There are no files for a pattern to match, so it stays as it is.
    else if (entry.op === 'glob') words.push(entry.pattern);
    else if (/^[<>]|^&>/.test(entry.op)) throw notModelled('redirection');
    else if (words.length === 0 || /[()]|;;/.test(entry.op))
      throw new ToolError(`bash: syntax error near unexpected token \`${entry.op}'`, 2);
    else if (entry.op === '|') commands.push([]);
    else if ([';', '&&', '||'].includes(entry.op)) pipelines.push({ after: entry.op, commands: [[]] });
    else throw notModelled(`the operator ${entry.op}`);
  }
  const last = pipelines.at(-1);
  if (last?.commands.at(-1)?.length !== 0) return pipelines;
  if (last.after !== ';' || last.commands.length > 1)
    throw new ToolError('bash: syntax error: unexpected end of file', 2);
  return pipelines.slice(0, -1);
}

function runCommand(words: readonly string[], shell: Shell): void {
  const [name = '', ...args] = words[0] === 'sudo' && words.length > 1 ? words.slice(1) : words;
  shell.exitCode = 0;
  try {
    programNamed(name, shell)(args, shell);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    shell.fail(error.message, error.exitCode);
  }
}

function runPipeline({ commands }: Pipeline, shell: Shell): void {
  checkConnection(shell);
  shell.input = null;
  for (const [place, words] of commands.entries()) {
    const start = shell.lines.length;
    runCommand(words, shell);
    if (place === commands.length - 1) return;
    const written = shell.lines.splice(start);
    shell.input = written.filter(({ from }) => from === 'stdout');
    shell.lines.push(...written.filter(({ from }) => from !== 'stdout'));
  }
}

const END_OF_COMMAND = /(?<![\\|&]|[\\|&]\r)\r?\n/;

/** The lines of a paste, to be answered one by one. One past the limits stays whole, and is refused. */
export function entriesIn(text: string): string[] {
  const lines = text.split(END_OF_COMMAND).filter((line) => line.trim() !== '');
  return text.length > TERMINAL_LIMITS.characters || lines.length > TERMINAL_LIMITS.commands ? [text] : lines;
}

function interpret(text: string, shell: Shell): void {
  // A command that is copied from a page often has its prompt before it.
  const pipelines = text
    .split(END_OF_COMMAND)
    .flatMap((line) => pipelinesIn(line.replace(/^\s*\$ /, '').replaceAll('\r', '')));
  if (pipelines.length > TERMINAL_LIMITS.commands)
    throw new NotModelled(`That is more than the limit of ${TERMINAL_LIMITS.commands} commands at once.`);
  for (const pipeline of pipelines)
    if (pipeline.after === ';' || (pipeline.after === '&&') === (shell.exitCode === 0))
      runPipeline(pipeline, shell);
}

/** Answers what is typed at the prompt. Nothing is ever really executed. */
export function answer(session: Session, text: string): Answer {
  const shell = new Shell(session, interpret);
  try {
    if (text.length > TERMINAL_LIMITS.characters)
      throw new NotModelled(
        `That is longer than the limit of ${formatCount(TERMINAL_LIMITS.characters)} characters.`,
      );
    interpret(text, shell);
  } catch (error) {
    if (error instanceof ToolError) {
      shell.fail(error.message, error.exitCode);
    } else {
      if (!(error instanceof NotModelled || error instanceof ScenarioError)) throw error;
      shell.remark(error.message);
      shell.exitCode = NOT_MODELLED;
    }
  }
  const { run, index, atMs, host, exitCode, actions } = shell;
  const endMs = run.trace.events.at(-1)?.atMs ?? 0;
  if (run.trace.ending !== 'settled' && atMs > endMs)
    shell.remark(`The run meets its limit at ${formatTime(endMs)}. Answers are as of then.`);
  const omissions = omissionsBefore(run.trace, atMs);
  if (omissions.length > 0)
    shell.remark(`${leftOutInWords(omissions)}, with their log lines, Events and calls.`);
  return { lines: shell.lines, exitCode, actions, session: { run, index, atMs, host } };
}
