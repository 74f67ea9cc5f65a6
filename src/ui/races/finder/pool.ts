import { DEFAULT_MOST_WORKERS } from '../../../search/bounds.ts';
import type { Worker } from '../../../search/find.ts';
import type { JobResult } from '../../../search/types.ts';
import { startThread } from '../worker.ts';

function startWorker(): { readonly perform: Worker; readonly stop: () => void } {
  let awaited: { resolve: (result: JobResult) => void; reject: (error: Error) => void } | undefined;
  const thread = startThread<JobResult>(
    ({ data }) => awaited?.resolve(data),
    () => awaited?.reject(new Error('The worker failed')),
  );
  return {
    perform: (job) =>
      new Promise((resolve, reject) => {
        awaited = { resolve, reject };
        thread.send({ job });
      }),
    stop: thread.stop,
  };
}

export function startPool(): { readonly workers: readonly Worker[]; readonly stop: () => void } {
  const started = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 2, DEFAULT_MOST_WORKERS) },
    startWorker,
  );
  return {
    workers: started.map(({ perform }) => perform),
    stop: () => started.forEach(({ stop }) => stop()),
  };
}
