import { once } from 'node:events';
import { parentPort, Worker } from 'node:worker_threads';
import { performJob } from '../search/jobs.ts';
import type { Job, JobResult } from '../search/types.ts';

/** The command is built into one file, so a thread runs that same file. It then calls `answerJobs`. */
export function startThread() {
  const thread = new Worker(new URL(import.meta.url));
  return {
    perform: async (job: Job): Promise<JobResult> => {
      thread.postMessage(job);
      const [result] = (await once(thread, 'message')) as [JobResult];
      return result;
    },
    stop: () => thread.terminate(),
  };
}

export function answerJobs(): void {
  parentPort?.on('message', (job: Job) => parentPort?.postMessage(performJob(job)));
}
