import { range, sort } from 'd3-array';
import { keyedRandom } from '../../engine/random.ts';
import type { TimingName } from '../../scenario/timings.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { Batch, RunKey, Study, TimingRange } from './types.ts';

/**
 * Each set of timings has machines of its own, and their first run takes as long as some dozens of later ones. So up to
 * this many runs in a row share one draw from the ranges. It is part of what a seed means.
 */
const RUNS_PER_DRAW = 50;
const FEWEST_DRAWS = 20;

/** The timings that a pod may set for itself. */
export const POD_FIELDS: Partial<Record<TimingName, 'gracePeriodMs' | 'stopTakesMs'>> = {
  podGracePeriod: 'gracePeriodMs',
  containerStop: 'stopTakesMs',
};

/** How many sets of timings the runs are shared among. */
export function drawCount({ runs, ranges }: Study): number {
  const batches = Math.ceil(runs / RUNS_PER_DRAW);
  return ranges.length === 0 ? batches : Math.min(runs, Math.max(FEWEST_DRAWS, batches));
}

/** One batch for each draw. */
export function batchesOf(study: Study, sweptMs: number | null): Batch[] {
  const draws = drawCount(study);
  const firstRun = (draw: number) => Math.ceil((draw * study.runs) / draws);
  return range(draws).map((draw) => ({
    study,
    sweptMs,
    index: firstRun(draw),
    count: firstRun(draw + 1) - firstRun(draw),
  }));
}

/** A Latin hypercube: a range has as many equal parts as there are draws, and each draw falls in another of them. */
function drawnMs({ timing, fromMs, toMs }: TimingRange, draw: number, draws: number, seed: number): number {
  const part = sort(range(draws), (each) => keyedRandom(seed, `${timing} part ${each}`)).indexOf(draw);
  const share = (part + keyedRandom(seed, `${timing} draw ${draw}`)) / draws;
  return fromMs + Math.floor(share * (toMs - fromMs + 1));
}

/** A value that a pod sets for itself would override the timing, so it is removed. */
function withTiming(scenario: Scenario, timing: TimingName, ms: number): Scenario {
  const timed = { ...scenario, timings: { ...scenario.timings, [timing]: ms } };
  const field = POD_FIELDS[timing];
  if (!field) return timed;
  const without = <Item extends object>(item: Item) =>
    Object.fromEntries(Object.entries(item).filter(([key]) => key !== field)) as Item;
  return { ...timed, pods: scenario.pods.map(without), actions: scenario.actions.map(without) };
}

/** A run's scenario but for its seed, and so the same for its whole batch. */
export function drawnScenario(study: Study, { sweptMs, index }: RunKey): Scenario {
  const { scenario, runs, seed, ranges, sweep } = study;
  const draws = drawCount(study);
  const draw = Math.floor((index * draws) / runs);
  return ranges.reduce(
    (drawn, each) => withTiming(drawn, each.timing, drawnMs(each, draw, draws, seed)),
    sweep && sweptMs !== null ? withTiming(scenario, sweep.timing, sweptMs) : scenario,
  );
}

/** The seed does not depend on the swept value, so that two values differ by the setting and not by luck. */
export function seeded(drawn: Scenario, { seed }: Study, index: number): Scenario {
  return { ...drawn, phases: 'random', seed: keyedRandom(seed, `run ${index}`) * 2 ** 32 };
}

export function scenarioOfRun(study: Study, run: RunKey): Scenario {
  return seeded(drawnScenario(study, run), study, run.index);
}
