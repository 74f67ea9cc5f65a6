import { expect, it } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { readScenario } from '../../../scenario/read.ts';
import { nearestDisagreement } from './position.ts';

it('counts an endless wait as a disagreement, even one that begins with the run', () => {
  const analysis = analyseScenario(
    readScenario({
      version: 1,
      profile: 'k8s-1.22',
      nodes: [{ name: 'node-a' }, { name: 'node-b' }],
      volumes: [{ name: 'data' }],
      pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }],
      actions: [{ at: '0s', do: 'create-pod', pod: 'web-1', node: 'node-b', volumes: ['data'] }],
    }),
  );
  const wait = nearestDisagreement({ analysis, playheadMs: 0, selection: null }, 1);
  expect(wait).toMatchObject({ fromMs: 0, untilMs: null, finding: { kind: 'pod-stuck' } });
  expect(
    nearestDisagreement({ analysis, playheadMs: 0, selection: wait?.eventId ?? null }, 1),
  ).toBeUndefined();
});
