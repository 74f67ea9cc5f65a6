import type { Scenario } from '../../scenario/types.ts';
import type { Sweep } from '../../search/landings.ts';
import type { Job } from '../../search/types.ts';
import type { RaceWindows } from '../../search/windows.ts';
import RaceWorker from './race.worker.ts?worker&inline';
import type { Leeway } from './windows/Sweeper.ts';

export type Request =
  /** Answered with its `JobResult`. */
  | { readonly job: Job }
  /** Replaces the sweep under way; null only stops it. Answered with a `SweepReply` each time its windows change. */
  | { readonly sweep: Sweep | null; readonly id: number }
  /** Begins a sweep that is likely to be asked for next. */
  | { readonly expect: Sweep }
  /** Holds until the next one. */
  | { readonly leeway: Leeway }
  /** Prepares for any sweep of a scenario. */
  | { readonly warm: Scenario };

export interface SweepReply {
  readonly id: number;
  readonly result: RaceWindows;
}

export interface Thread {
  readonly send: (request: Request) => void;
  readonly stop: () => void;
}

/** `Reply` is what the caller's requests are answered with. */
export function startThread<Reply>(
  onReply: (reply: MessageEvent<Reply>) => void,
  onFailure: () => void,
): Thread {
  try {
    const worker = new RaceWorker();
    worker.addEventListener('message', onReply);
    worker.addEventListener('error', onFailure);
    return { send: (request) => worker.postMessage(request), stop: () => worker.terminate() };
  } catch {
    queueMicrotask(onFailure);
    return { send: () => undefined, stop: () => undefined };
  }
}
