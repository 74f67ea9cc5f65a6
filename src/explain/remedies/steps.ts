import { asOf } from '../../judge/history/history.ts';
import { positionAfter } from '../../judge/history/position.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { judge } from '../../judge/judge.ts';
import { carriedForTrial } from '../../model/carry/carry-edits.ts';
import type { Command } from '../../scenario/actions.ts';
import type { Scenario } from '../../scenario/types.ts';

// What an operator does, and how long it takes. The terminal keeps the same times, so that a remedy that is typed runs
// as it was simulated.

export const ACTION_MS = 1000;

/** `aws ec2 wait` asks every 15 s, and gives up after 40 tries. A person with no such command is taken to do the same. */
const WAITER = { periodMs: 15_000, tries: 40 };

export type Step =
  | Command
  | { readonly do: 'await-stop'; readonly node: string }
  /** Until the whole minute after the last change to that volume. */
  | { readonly do: 'await-calm'; readonly volume: string };

/** When a wait that begins at `fromMs` returns, and whether what it waited for has come. */
export function awaited(run: RunRecord, fromMs: number, holds: (index: number) => boolean) {
  const times = Array.from({ length: WAITER.tries }, (_, place) => fromMs + place * WAITER.periodMs);
  const metMs = times.find((atMs) => holds(positionAfter(run, atMs).index));
  return { isMet: metMs !== undefined, atMs: metMs ?? times.at(-1) ?? fromMs };
}

function calmMs({ history }: RunRecord, volume: string, fromMs: number): number {
  const frames = history.frames.get(volume) ?? [];
  const states = frames.map(({ cloud, nodes, pods }) =>
    JSON.stringify([cloud, nodes.filter(({ inUse }) => inUse).length, pods.length]),
  );
  const lastChange = frames.findLast((_, index) => states[index] !== states[index - 1]);
  return (Math.floor(Math.max(fromMs, lastChange?.atMs ?? 0) / 60_000) + 1) * 60_000;
}

/** The scenario with the steps taken one after another, and when the last is over. Each wait costs a run. */
export function afterSteps(start: Scenario, fromMs: number, steps: readonly Step[]) {
  let [scenario, atMs] = [start, fromMs];
  for (const step of steps) {
    if (step.do === 'await-calm') {
      atMs = calmMs(judge(scenario), step.volume, atMs);
    } else if (step.do === 'await-stop') {
      const run = judge(scenario);
      const states = run.history.instances.get(step.node);
      ({ atMs } = awaited(run, atMs, (index) => asOf(states, index)?.view.state === 'stopped'));
    } else {
      scenario = carriedForTrial(scenario, {
        ...scenario,
        actions: [...scenario.actions, { ...step, atMs }],
      });
      atMs += ACTION_MS;
    }
  }
  return { scenario, atMs };
}

export function withSteps(start: Scenario, fromMs: number, steps: readonly Step[]): Scenario {
  return afterSteps(start, fromMs, steps).scenario;
}

/** What replacing the driver's controller pod does to its processes. */
export function driverRestart({ history, config }: RunRecord, index: number): Command[] {
  if (asOf(history.sidecars, index)?.view.attacherStopped)
    return [{ do: 'restart-driver' }, { do: 'start-attacher' }];
  return config.csi?.attacherExitsWithDriver
    ? [{ do: 'restart-driver' }]
    : [{ do: 'restart-driver' }, { do: 'restart-attacher' }];
}
