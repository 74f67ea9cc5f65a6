#!/usr/bin/env node
import { isMainThread } from 'node:worker_threads';
import { CommanderError } from 'commander';
import { ScenarioError } from '../scenario/error.ts';
import { answerJobs } from './find-threads.ts';
import { EXIT, hasCode, InputError, warn } from './output.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may close the pipe early. That is no failure, and must not change the exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: Error) => {
    if (hasCode(error, 'EPIPE')) return;
    if (stream === process.stdout) warn(`Cannot write the output: ${error.message}`);
    process.exitCode = EXIT.failed;
  });
}

function exitCodeFor(error: unknown): number {
  // Commander has already printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (error instanceof ScenarioError || error instanceof InputError) {
    warn(error.message);
    return EXIT.badInput;
  }
  warn(`Volrace itself failed. Please report this with your input: ${String(error)}`);
  return EXIT.failed;
}

// Commander's own default command would take a mistyped command for an argument of `serve`.
const typed = process.argv.slice(2);
const meansServe = typed.length === 0 || typed[0]?.startsWith('--port');

try {
  if (!isMainThread) answerJobs();
  else await createProgram().parseAsync(meansServe ? ['serve', ...typed] : typed, { from: 'user' });
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
