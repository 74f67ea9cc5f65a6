import type { Progress } from '../../import/read/index.ts';
import ImportWorker from './import.worker.ts?worker&inline';
import type { Jobs, Reply } from './messages.ts';

interface Waiter {
  readonly resolve: (output: never) => void;
  readonly reject: (error: Error) => void;
}

/** A worker that holds one reading of the logs. After `stop`, what was asked of it is never answered. */
export class LogWorker {
  readonly #worker = new ImportWorker();
  #waiting: Waiter[] = [];

  constructor(onProgress: (progress: Progress) => void) {
    this.#worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
      if ('progress' in data) {
        if (this.#waiting.length > 0) onProgress(data.progress);
      } else if ('failure' in data) this.#waiting.shift()?.reject(new Error(data.failure));
      else this.#waiting.shift()?.resolve(data.output as never);
    });
    this.#worker.addEventListener('error', ({ message }) => {
      for (const { reject } of this.#waiting.splice(0))
        reject(new Error(message || 'The worker did not start'));
    });
  }

  ask<Job extends keyof Jobs>(job: Job, input: Jobs[Job]['input']): Promise<Jobs[Job]['output']> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage({ job, input });
    });
  }

  stop(): void {
    this.#waiting = [];
    this.#worker.terminate();
  }
}
