import { expect, test } from 'vitest';
import { analyseScenario } from '../analyse.ts';
import { onNode, scenarioWith } from '../play.test-support.ts';

test('after a reboot the kubelet is not said to wait for a controller that has nothing to do', () => {
  const { volumes } = analyseScenario(
    scenarioWith({ profile: 'k8s-1.34', actions: [onNode('5s', 'reboot-instance')] }),
  );
  const { spans } = volumes[0].lanes.find(({ view }) => view === 'kubelet');
  expect(spans.findLast(({ fromMs }) => fromMs <= 38_000).label).toBe('has yet to see it attached');
});
