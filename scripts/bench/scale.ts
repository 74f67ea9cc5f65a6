import { range } from 'd3-array';
import { finished } from '../../src/engine/work.ts';
import { analyseScenario, shiftingAnalyser } from '../../src/judge/analyse.ts';
import { withShift } from '../../src/scenario/edits.ts';
import { readScenario } from '../../src/scenario/read.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import type { ProfileName } from '../../src/versions/presets.ts';
import { heapMegabytes, percentile, timedMs, type Row } from './measure.ts';

const REPEATS = 15;
const WARMING_TURNS = 3;

/** Each volume's pod moves on to the next node, a second after the one before. `prefix` begins every name. */
export function rollout(profile: ProfileName, nodes: number, volumes: number, prefix = ''): Scenario {
  const node = (index: number) => `${prefix}node-${index % nodes}`;
  return readScenario({
    version: 1,
    profile,
    nodes: range(nodes).map((index) => ({ name: node(index) })),
    volumes: range(volumes).map((index) => ({ name: `${prefix}vol-${index}` })),
    pods: range(volumes).map((index) => ({
      name: `${prefix}old-${index}`,
      node: node(index),
      volumes: [`${prefix}vol-${index}`],
    })),
    actions: range(volumes).flatMap((index) => [
      { at: `${5 + index}s`, do: 'delete-pod', pod: `${prefix}old-${index}` },
      {
        at: `${35 + index}s`,
        do: 'create-pod',
        pod: `${prefix}new-${index}`,
        node: node(index + 1),
        volumes: [`${prefix}vol-${index}`],
      },
    ]),
  });
}

/** The mean of several runs, so that a small scenario pays for its garbage as a large one does. */
function meanMs(scenarios: readonly Scenario[]): number {
  return timedMs(() => scenarios.forEach((scenario) => analyseScenario(scenario))) / scenarios.length;
}

/** A run of which every step is remembered, as in a drag. */
function repeatedMs(profile: ProfileName, nodes: number, volumes: number): number {
  const scenario = rollout(profile, nodes, volumes);
  analyseScenario(scenario);
  return meanMs(range(300 / volumes).map(() => scenario));
}

let namesGiven = 0;

/** A run of which no step is remembered, as when a scenario is opened. */
function firstMs(profile: ProfileName, nodes: number, volumes: number): number {
  return meanMs(range(100 / volumes).map(() => rollout(profile, nodes, volumes, `r${++namesGiven}-`)));
}

/** The sizes take turns, so that a drift in the machine's speed does not pass for a difference between them. */
function describeGrowth(profile: ProfileName, timeMs: typeof firstMs): string {
  const turns = range(WARMING_TURNS + REPEATS)
    .map(() => ({ small: timeMs(profile, 2, 10), large: timeMs(profile, 20, 100) }))
    .slice(WARMING_TURNS);
  const median = (size: 'small' | 'large') =>
    percentile(
      turns.map((turn) => turn[size]),
      0.5,
    );
  return `${(median('large') / median('small')).toFixed(1)} times (${Math.round(median('large'))} ms)`;
}

function keptMegabytes(scenario: Scenario): number {
  analyseScenario(scenario);
  const before = heapMegabytes();
  const kept = range(REPEATS).map(() => analyseScenario(scenario));
  return (heapMegabytes() - before) / kept.length;
}

function describeMemory(profile: ProfileName): string {
  const [small, large] = [keptMegabytes(rollout(profile, 2, 10)), keptMegabytes(rollout(profile, 20, 100))];
  return `${(large / small).toFixed(1)} times (${large.toFixed(1)} MB)`;
}

/** First runs come last: they fill the cache, and its trimming would pass for memory that a run does not keep. */
const COSTS: Readonly<Record<string, (profile: ProfileName) => string>> = {
  memory: describeMemory,
  'time of a repeated run': (profile) => describeGrowth(profile, repeatedMs),
  'time of a first run': (profile) => describeGrowth(profile, firstMs),
};

/** One place of a drag, resumed from a checkpoint, as a share of the same run made whole. */
function resumedRow(pod: number): Row {
  const [scenario, id] = [rollout('csi-2026', 20, 100), `user/create-pod/new-${pod}#1`];
  const analyse = shiftingAnalyser(id);
  const shares = range(WARMING_TURNS + REPEATS).map((turn) => {
    const shifted = withShift(scenario, id, 1000 + (turn % WARMING_TURNS));
    return timedMs(() => finished(analyse(shifted))) / timedMs(() => analyseScenario(shifted));
  });
  return {
    measure: `A resumed run, with pod ${pod + 1} of 100 dragged`,
    value: `${Math.round(100 * percentile(shares.slice(WARMING_TURNS), 0.5))}% of the time of a whole one`,
    target: '',
  };
}

export function benchScale(): Row[] {
  const growth = Object.entries(COSTS).flatMap(([cost, describe]) =>
    (['k8s-1.22', 'csi-2026'] as const).map((profile) => ({
      measure: `Ten times the volumes, \`${profile}\`, ${cost}`,
      value: describe(profile),
      target: '11 times',
    })),
  );
  return [...growth, ...[0, 49, 99].map(resumedRow)];
}
