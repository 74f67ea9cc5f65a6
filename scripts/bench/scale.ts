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
const VOLUMES_PER_NODE = 5;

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
function repeatedMs(profile: ProfileName, volumes: number): number {
  const scenario = rollout(profile, volumes / VOLUMES_PER_NODE, volumes);
  analyseScenario(scenario);
  return meanMs(range(300 / volumes).map(() => scenario));
}

/**
 * A control, whose work is linear by construction: the small rollout under other names, once for each ten volumes, with
 * all the results kept. What it costs beyond ten times is the price of holding ten times as much.
 */
function copiesMs(profile: ProfileName, volumes: number): number {
  const copies = range(volumes / 10).map((copy) => rollout(profile, 2, 10, `c${copy}-`));
  const runAll = () => copies.map((scenario) => analyseScenario(scenario));
  const turns = range(300 / volumes);
  runAll();
  return timedMs(() => turns.forEach(runAll)) / turns.length;
}

let namesGiven = 0;

/** A run of which no step is remembered, as when a scenario is opened. */
function firstMs(profile: ProfileName, volumes: number): number {
  return meanMs(
    range(100 / volumes).map(() =>
      rollout(profile, volumes / VOLUMES_PER_NODE, volumes, `r${++namesGiven}-`),
    ),
  );
}

/** The sizes take turns, so that a drift in the machine's speed does not pass for a difference between them. */
function describeGrowth(profile: ProfileName, timeMs: typeof firstMs): string {
  const turns = range(WARMING_TURNS + REPEATS)
    .map(() => ({ small: timeMs(profile, 10), large: timeMs(profile, 100) }))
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

const TARGET = '11 times';

/** First runs come last: they fill the cache, and its trimming would pass for memory that a run does not keep. */
const COSTS: readonly { name: string; describe: (profile: ProfileName) => string; target: string }[] = [
  { name: 'memory', describe: describeMemory, target: TARGET },
  {
    name: 'time of a repeated run',
    describe: (profile) => describeGrowth(profile, repeatedMs),
    target: TARGET,
  },
  {
    name: 'as ten separate repeated runs',
    describe: (profile) => describeGrowth(profile, copiesMs),
    target: '',
  },
  { name: 'time of a first run', describe: (profile) => describeGrowth(profile, firstMs), target: TARGET },
];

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
  const growth = COSTS.flatMap(({ name, describe, target }) =>
    (['k8s-1.22', 'csi-2026'] as const).map((profile) => ({
      measure: `Ten times the volumes, \`${profile}\`, ${name}`,
      value: describe(profile),
      target,
    })),
  );
  return [...growth, ...[0, 49, 99].map(resumedRow)];
}
