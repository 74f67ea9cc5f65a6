import { Explorer } from './explorer.ts';
import type { Job, JobResult } from './types.ts';

let current: { readonly key: string; readonly explorer: Explorer } | undefined;

/** What a worker does with each message. It keeps the set-up of the search that it last worked on. */
export function performJob(job: Job): JobResult {
  const key = JSON.stringify(job.search);
  if (current?.key !== key) current = { key, explorer: new Explorer(job.search) };
  return current.explorer.perform(job);
}
