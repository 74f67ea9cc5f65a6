import { DEFAULT_MOST_WORKERS } from '../../../../search/bounds.ts';
import type { Worker } from '../../../../search/find.ts';
import type { Job, JobResult } from '../../../../search/types.ts';
import { startWorker } from '../../../kit/worker.ts';
import type { RaceApi } from '../race.worker.ts';
import RaceWorker from '../race.worker.ts?worker&inline';

export function startPool(): { readonly workers: readonly Worker[]; readonly stop: () => void } {
  const length = Math.min(navigator.hardwareConcurrency || 2, DEFAULT_MOST_WORKERS);
  const started = Array.from({ length }, () => startWorker<RaceApi>(RaceWorker));
  const workers = started.map((worker) => (job: Job) => worker.ask<JobResult>((api) => api.perform(job)));
  return { workers, stop: () => started.forEach(({ stop }) => stop()) };
}
