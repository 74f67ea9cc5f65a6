import { ACTION_MS } from '../../explain/remedies/steps.ts';
import { positionAfter } from '../../judge/history/position.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { judge } from '../../judge/judge.ts';
import { withActions } from '../../model/carry/carry-edits.ts';
import type { TraceEvent } from '../../model/trace.ts';
import type { Command } from '../../scenario/actions.ts';
import { LIMITS } from '../../scenario/limits.ts';
import type { Action } from '../../scenario/types.ts';
import type { Moment } from '../objects/object.ts';

/** Where and when the next command is typed. */
export interface Session extends Moment {
  /** The machine that the user has logged in to, if any. */
  readonly host: string | null;
}

export interface Line {
  readonly text: string;
  /** Volrace's own remarks are kept apart from what the real tool would print. */
  readonly from: 'stdout' | 'stderr' | 'volrace';
  /** Why it misleads, if it does. */
  readonly caution?: string | null;
}

/** The real tool's own error. */
export class ToolError extends Error {
  constructor(
    message: string,
    readonly exitCode = 1,
  ) {
    super(message);
  }
}

/** Volrace cannot say what the real tool would do. */
export class NotModelled extends Error {}

/** Its exit code. No real tool here exits with it. */
export const NOT_MODELLED = 125;

export function notModelled(what: string, instead = ''): NotModelled {
  return new NotModelled(`Volrace does not model ${what}. ${instead}`.trim());
}

export type Program = (words: readonly string[], shell: Shell) => void;

/** The state of the terminal while one line is carried out. It only reads and extends a simulation. */
export class Shell implements Session {
  run: RunRecord;
  index: number;
  atMs: number;
  host: string | null;
  exitCode = 0;
  lines: Line[] = [];
  /** What the command before it in a pipe has printed. */
  input: readonly Line[] | null = null;
  readonly actions: Action[] = [];

  constructor(
    session: Session,
    /** Runs a line of commands in the same shell, as `ssh` does. */
    private readonly interpreter: (text: string, shell: Shell) => void,
  ) {
    ({ run: this.run, index: this.index, atMs: this.atMs, host: this.host } = session);
  }

  print(text: string, caution?: string | null): void {
    this.#write('stdout', text, caution);
  }

  warn(text: string): void {
    this.#write('stderr', text);
  }

  remark(text: string): void {
    this.#write('volrace', text);
  }

  /** An error after which the tool goes on with its other arguments. */
  fail(text: string, exitCode = 1): void {
    this.warn(text);
    this.exitCode = exitCode;
  }

  sleep(ms: number): void {
    if (this.atMs + ms > LIMITS.virtualTimeMs)
      throw notModelled(`time beyond ${LIMITS.virtualTimeMs / 86_400_000} days`);
    if (ms > 0) ({ index: this.index, atMs: this.atMs } = positionAfter(this.run, this.atMs + ms));
  }

  /** Adds an action to the scenario, runs that, and moves on past it. Gives the action's event. */
  perform(command: Command): TraceEvent | undefined {
    const action = { ...command, atMs: this.atMs };
    this.run = judge(withActions(this.run.scenario, action));
    this.actions.push(action);
    this.sleep(ACTION_MS);
    return this.run.trace.events.findLast(
      ({ atMs, route: { about } }) =>
        atMs === action.atMs && about.actor === 'user' && about.kind === action.do,
    );
  }

  interpret(text: string): void {
    this.interpreter(text, this);
  }

  #write(from: Line['from'], text: string, caution?: string | null): void {
    const parts = text.split('\n');
    for (const [place, part] of parts.entries())
      this.lines.push({ from, text: part, ...(caution && place === parts.length - 1 && { caution }) });
  }
}
