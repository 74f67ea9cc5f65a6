#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { execute } from './execute.ts';
import { EXIT, hasCode, warn } from './output.ts';
import { answerJobs } from './threads.ts';

// A command is over in seconds, and V8's default of 920 keeps a second core compiling for all of that time.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=250');

// A reader such as `head` may close the pipe early. That is no failure, and must not change the exit code.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: Error) => {
    if (hasCode(error, 'EPIPE')) return;
    if (stream === process.stdout) warn(`Cannot write the output: ${error.message}`);
    process.exitCode = EXIT.failed;
  });
}

if (isMainThread) await execute(process.argv.slice(2));
else answerJobs();
