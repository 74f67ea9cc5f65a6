import { range } from 'd3-array';
import { readScenario } from '../../../scenario/read.ts';
import type { Scenario } from '../../../scenario/types.ts';

/** Pods that all move on to the next node, one after another. Every fifth volume, from vol-2, fails to unmount for three minutes. */
export function fleet(volumes: number, nodes: number): Scenario {
  const node = (index: number) => `node-${index % nodes}`;
  return readScenario({
    version: 1,
    profile: 'openshift-3.9',
    nodes: range(nodes).map((index) => ({ name: node(index) })),
    volumes: range(volumes).map((index) => ({ name: `vol-${index}` })),
    pods: range(volumes).map((index) => ({
      name: `old-${index}`,
      node: node(index),
      volumes: [`vol-${index}`],
    })),
    actions: range(volumes).flatMap((index) => [
      { at: `${5 + 20 * index}s`, do: 'delete-pod', pod: `old-${index}` },
      {
        at: `${35 + 20 * index}s`,
        do: 'create-pod',
        pod: `new-${index}`,
        node: node(index + 1),
        volumes: [`vol-${index}`],
      },
    ]),
    faults: range(2, volumes, 5).map((index) => ({
      kind: 'unmount-fails',
      volume: `vol-${index}`,
      from: `${20 * index}s`,
      until: `${180 + 20 * index}s`,
    })),
  });
}
