import { range } from 'd3-array';
import { analyseScenario } from '../../src/analysis/index.ts';
import type { ProfileName } from '../../src/scenario/names.ts';
import { readScenario } from '../../src/scenario/read.ts';
import type { Scenario } from '../../src/scenario/types.ts';
import { heapMegabytes, percentile, timedMs, type Row } from './measure.ts';

const REPEATS = 15;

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

function costOf(scenario: Scenario): { ms: number; megabytes: number } {
  const times = range(2 * REPEATS).map(() => timedMs(() => analyseScenario(scenario)));
  const before = heapMegabytes();
  const kept = range(REPEATS).map(() => analyseScenario(scenario));
  return { ms: percentile(times.slice(REPEATS), 0.5), megabytes: (heapMegabytes() - before) / kept.length };
}

export function benchScale(): Row[] {
  return (['k8s-1.22', 'csi-2026'] as const).map((profile) => {
    const [small, large] = [costOf(rollout(profile, 2, 10)), costOf(rollout(profile, 20, 100))];
    const times = (key: 'ms' | 'megabytes') => (large[key] / small[key]).toFixed(1);
    return {
      measure: `Ten times the volumes, \`${profile}\``,
      value: `${times('ms')} times the time (${Math.round(large.ms)} ms), ${times('megabytes')} times the memory (${large.megabytes.toFixed(1)} MB)`,
      target: '12 times',
    };
  });
}
