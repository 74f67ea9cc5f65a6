import { judge } from '../../analysis/judge.ts';
import type { Scenario } from '../../scenario/types.ts';
import { performJob } from '../../search/jobs.ts';
import { sweepWindows } from '../../search/windows.ts';
import type { Request, SweepReply } from './worker.ts';

/** A sweep looks up this often, so that a newer one can take its place. */
const SLICE_MS = 20;

/** Long enough for the JavaScript engine to compile the simulation, and shorter than it takes to aim at a dot. */
const WARMING_MS = 250;

let sweeping:
  { readonly id: number; readonly steps: ReturnType<typeof sweepWindows>; isShown: boolean } | undefined;
let isQuiet = false;
let isScheduled = false;
// Unlike a timer, a message is not slowed down when it is nested or the tab is hidden.
const turns = new MessageChannel();

function schedule(): void {
  if (isScheduled || !sweeping || (isQuiet && sweeping.isShown)) return;
  isScheduled = true;
  turns.port2.postMessage(null);
}

function sweepOn(): void {
  isScheduled = false;
  const untilMs = performance.now() + SLICE_MS;
  while (sweeping && performance.now() < untilMs) {
    const { done, value } = sweeping.steps.next();
    if (value) {
      postMessage({ id: sweeping.id, result: value } satisfies SweepReply);
      sweeping.isShown = true;
    }
    if (done) sweeping = undefined;
  }
  schedule();
}

function warm(scenario: Scenario): void {
  const untilMs = performance.now() + WARMING_MS;
  do judge(scenario);
  while (performance.now() < untilMs);
}

turns.port1.addEventListener('message', sweepOn);
turns.port1.start();

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('job' in data) postMessage(performJob(data.job));
  else if ('warm' in data) warm(data.warm);
  else if ('quiet' in data) {
    isQuiet = data.quiet;
    schedule();
  } else {
    sweeping = data.sweep ? { id: data.id, steps: sweepWindows(data.sweep), isShown: false } : undefined;
    schedule();
  }
});
