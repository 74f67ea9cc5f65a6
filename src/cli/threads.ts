import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { Option } from 'commander';
import { DEFAULT_MOST_WORKERS } from '../search/bounds.ts';
import { performJob } from '../search/jobs.ts';
import { performBatch } from '../search/odds/batch.ts';
import type { Batch, RunResult } from '../search/odds/types.ts';
import type { Job, JobResult } from '../search/types.ts';
import { wholeNumber } from './options.ts';
import { warn } from './output.ts';

const MOST_WORKERS = 64;

/** This module is built into the command's own file, so a thread runs that file. It then calls `answerJobs`. */
export function startThread() {
  const thread = new Worker(new URL(import.meta.url));
  const ask = async <Result>(job: Job | Batch): Promise<Result> => {
    thread.postMessage(job);
    const [result] = (await once(thread, 'message')) as [Result];
    return result;
  };
  return {
    perform: (job: Job) => ask<JobResult>(job),
    sample: (batch: Batch) => ask<RunResult[]>(batch),
    stop: () => thread.terminate(),
  };
}

export function answerJobs(): void {
  parentPort?.on('message', (job: Job | Batch) =>
    parentPort?.postMessage('study' in job ? performBatch(job) : performJob(job)),
  );
}

export function workersOption(): Option {
  return new Option(
    '--workers <number>',
    'threads; the results do not depend on it (default: one a core)',
  ).argParser(wholeNumber(1, MOST_WORKERS));
}

export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001B[K${text}`);
}

/** Gives `work` no more threads than it has jobs, and a signal that Ctrl+C aborts. */
export async function inThreads<Result>(
  wanted: number | undefined,
  jobs: number,
  work: (threads: readonly ReturnType<typeof startThread>[], signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const count = wanted ?? Math.min(availableParallelism(), DEFAULT_MOST_WORKERS);
  const threads = Array.from({ length: Math.min(count, jobs) }, startThread);
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt);
  try {
    const result = await work(threads, interruption.signal);
    showProgress('');
    if (interruption.signal.aborted) warn('Interrupted. These are the results so far.');
    return result;
  } finally {
    process.off('SIGINT', interrupt);
    await Promise.all(threads.map(({ stop }) => stop()));
  }
}
