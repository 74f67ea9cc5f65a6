import { CommanderError } from 'commander';
import { ScenarioError } from '../scenario/error.ts';
import { EXIT, InputError, warn } from './output.ts';
import { createProgram } from './program.ts';

/** Runs one command line, and leaves its outcome in `process.exitCode`. */
export async function execute(typed: readonly string[]): Promise<void> {
  // Commander's own default command would take a mistyped command for an argument of `serve`.
  const meansServe = typed.length === 0 || typed[0]?.startsWith('--port');
  try {
    await createProgram().parseAsync(meansServe ? ['serve', ...typed] : typed, { from: 'user' });
  } catch (error) {
    process.exitCode = exitCodeFor(error);
  }
}

export function exitCodeFor(error: unknown): number {
  // Commander has already printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (error instanceof ScenarioError || error instanceof InputError) {
    warn(error.message);
    return EXIT.badInput;
  }
  warn(`Volrace itself failed. Please report this with your input: ${String(error)}`);
  return EXIT.failed;
}
