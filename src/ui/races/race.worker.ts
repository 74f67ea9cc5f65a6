import { performJob } from '../../search/jobs.ts';
import { Sweeper, type Leeway } from './windows/Sweeper.ts';
import type { Request, SweepReply } from './worker.ts';

/** The work looks up this often, so that a newer request can take its place. */
const SLICE_MS = 10;

const sweeper = new Sweeper();
let leeway: Leeway = 'all';
let isScheduled = false;
// Unlike a timer, a message is not slowed down when it is nested or the tab is hidden.
const turns = new MessageChannel();

function schedule(): void {
  if (!isScheduled) turns.port2.postMessage(null);
  isScheduled = true;
}

function work(): void {
  isScheduled = false;
  const untilMs = performance.now() + SLICE_MS;
  while (sweeper.step(leeway)) if (performance.now() > untilMs) return schedule();
}

turns.port1.addEventListener('message', work);
turns.port1.start();

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('job' in data) return postMessage(performJob(data.job));
  if ('warm' in data) sweeper.warm(data.warm);
  else if ('leeway' in data) leeway = data.leeway;
  else if ('expect' in data) sweeper.expect(data.expect);
  else sweeper.ask(data.sweep, (result) => postMessage({ id: data.id, result } satisfies SweepReply));
  schedule();
});
