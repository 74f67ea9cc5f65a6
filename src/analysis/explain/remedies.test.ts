import { expect, test } from 'vitest';
import { analyseScenario } from '../index.ts';
import { createPod, scenarioWith } from '../play.test-support.ts';
import { remedyPlan, tryRemedy } from './remedies.ts';

function outcomes(fields) {
  const analysis = analyseScenario(scenarioWith({ profile: 'k8s-1.22', ...fields }));
  const plan = remedyPlan(analysis);
  return Object.fromEntries(
    plan.remedies.map((remedy) => [remedy.label, tryRemedy(analysis, plan, remedy).outcome]),
  );
}

test('losing the waiting pod is no cure, though the old one still has the volume', () => {
  expect(outcomes({ actions: [createPod('20s', 'node-b')] })).toMatchObject({
    'Stop the instance node-b': 'no-effect',
    'Delete web-0': 'heals',
  });
});

test('a full node is cured by freeing a slot, in-tree too', () => {
  const full = {
    nodes: [{ name: 'node-a', attachLimit: 1 }],
    volumes: [{ name: 'data' }, { name: 'logs' }],
    actions: [createPod('20s', 'node-a', 'web-1', ['logs'])],
  };
  expect(outcomes(full)).toMatchObject({ 'Delete web-0, to free a slot on node-a': 'heals' });
});
