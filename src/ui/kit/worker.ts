import { wrap, type Remote } from 'comlink';

export interface PageWorker<Api> {
  /** Rejects if the worker cannot start, which Comlink alone would wait out for ever. After `stop` it never settles. */
  readonly ask: <Result>(request: (api: Remote<Api>) => Promise<Result>) => Promise<Result>;
  readonly stop: () => void;
}

/** Starts a worker whose script calls Comlink's `expose`. */
export function startWorker<Api>(Script: new () => Worker): PageWorker<Api> {
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  let started: { worker: Worker; api: Remote<Api> } | undefined;
  const fail = (reason: string) => {
    failure = new Error(reason || 'The worker did not start');
    for (const reject of waiting) reject(failure);
  };
  try {
    const worker = new Script();
    worker.addEventListener('error', ({ message }) => fail(message));
    started = { worker, api: wrap<Api>(worker) };
  } catch (error) {
    fail(String(error));
  }
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        if (failure || !started) return reject(failure);
        waiting.add(reject);
        void request(started.api)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    stop: () => started?.worker.terminate(),
  };
}
