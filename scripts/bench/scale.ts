import { range } from 'd3-array';
import { analyseScenario } from '../../src/judge/analyse.ts';
import { readScenario } from '../../src/scenario/read.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import type { ProfileName } from '../../src/versions/presets.ts';
import { heapMegabytes, percentile, timedMs, type Row } from './measure.ts';

const REPEATS = 15;
const WARMING_TURNS = 3;

/** Each volume's pod moves on to the next node, a second after the one before. */
export function rollout(profile: ProfileName, nodes: number, volumes: number): Scenario {
  const node = (index: number) => `node-${index % nodes}`;
  return readScenario({
    version: 1,
    profile,
    nodes: range(nodes).map((index) => ({ name: node(index) })),
    volumes: range(volumes).map((index) => ({ name: `vol-${index}` })),
    pods: range(volumes).map((index) => ({
      name: `old-${index}`,
      node: node(index),
      volumes: [`vol-${index}`],
    })),
    actions: range(volumes).flatMap((index) => [
      { at: `${5 + index}s`, do: 'delete-pod', pod: `old-${index}` },
      {
        at: `${35 + index}s`,
        do: 'create-pod',
        pod: `new-${index}`,
        node: node(index + 1),
        volumes: [`vol-${index}`],
      },
    ]),
  });
}

/** The mean of several runs, so that a small scenario pays for its garbage as a large one does. */
function meanMs(scenario: Scenario, runs: number): number {
  analyseScenario(scenario);
  return timedMs(() => range(runs).forEach(() => analyseScenario(scenario))) / runs;
}

/** The sizes take turns, so that a drift in the machine's speed does not pass for a difference between them. */
function timesMs(small: Scenario, large: Scenario): { small: number; large: number } {
  const turns = range(WARMING_TURNS + REPEATS)
    .map(() => ({ small: meanMs(small, 30), large: meanMs(large, 3) }))
    .slice(WARMING_TURNS);
  const median = (size: 'small' | 'large') =>
    percentile(
      turns.map((turn) => turn[size]),
      0.5,
    );
  return { small: median('small'), large: median('large') };
}

function keptMegabytes(scenario: Scenario): number {
  analyseScenario(scenario);
  const before = heapMegabytes();
  const kept = range(REPEATS).map(() => analyseScenario(scenario));
  return (heapMegabytes() - before) / kept.length;
}

export function benchScale(): Row[] {
  return (['k8s-1.22', 'csi-2026'] as const).map((profile) => {
    const [small, large] = [rollout(profile, 2, 10), rollout(profile, 20, 100)];
    const ms = timesMs(small, large);
    const megabytes = { small: keptMegabytes(small), large: keptMegabytes(large) };
    const times = (cost: typeof ms) => (cost.large / cost.small).toFixed(1);
    return {
      measure: `Ten times the volumes, \`${profile}\``,
      value: `${times(ms)} times the time (${Math.round(ms.large)} ms), ${times(megabytes)} times the memory (${megabytes.large.toFixed(1)} MB)`,
      target: '11 times',
    };
  });
}
