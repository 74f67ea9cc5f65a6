import { judge } from '../../analysis/judge.ts';
import type { Scenario } from '../../scenario/types.ts';
import { performJob } from '../../search/jobs.ts';
import { Sweeper } from './windows/Sweeper.ts';
import type { Request, SweepReply } from './worker.ts';

/** The work looks up this often, so that a newer request can take its place. */
const SLICE_MS = 10;

/** Long enough for the JavaScript engine to compile the simulation. */
const WARMING_MS = 250;

const sweeper = new Sweeper();
let warming: { readonly scenario: Scenario; readonly untilMs: number } | undefined;
let pauseAtMs: number | null = null;
let isScheduled = false;
// Unlike a timer, a message is not slowed down when it is nested or the tab is hidden.
const turns = new MessageChannel();

function schedule(): void {
  if (!isScheduled) turns.port2.postMessage(null);
  isScheduled = true;
}

function warm(): boolean {
  if (!warming || performance.now() > warming.untilMs) return false;
  judge(warming.scenario);
  return true;
}

function step(): boolean {
  if (pauseAtMs === null) return sweeper.stepToFirstWindows() || sweeper.refine() || warm();
  return performance.now() < pauseAtMs && sweeper.stepToFirstWindows();
}

function work(): void {
  isScheduled = false;
  const untilMs = performance.now() + SLICE_MS;
  while (step()) if (performance.now() > untilMs) return schedule();
}

turns.port1.addEventListener('message', work);
turns.port1.start();

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('job' in data) return postMessage(performJob(data.job));
  if ('warm' in data) warming = { scenario: data.warm, untilMs: performance.now() + WARMING_MS };
  else if ('pauseAfterMs' in data)
    pauseAtMs = data.pauseAfterMs === null ? null : performance.now() + data.pauseAfterMs;
  else if ('expect' in data) sweeper.expect(data.expect);
  else sweeper.ask(data.sweep, (result) => postMessage({ id: data.id, result } satisfies SweepReply));
  schedule();
});
