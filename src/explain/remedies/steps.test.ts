import { expect, test } from 'vitest';
import { onNode, scenarioWith } from '../../judge/play.test-support.ts';
import { simulate } from '../../model/simulate.ts';
import { withSteps } from './steps.ts';

test('a remedy does not take the edit of a later action of its name', () => {
  const start = scenarioWith({
    actions: [onNode('1m', 'cordon')],
    edits: [{ event: 'user/cordon/node-a#1', shift: '5s' }],
  });
  const { events } = simulate(withSteps(start, 10_000, [{ do: 'cordon', node: 'node-a' }]));
  const cordons = events.filter(({ route }) => route.about.action?.do === 'cordon');
  expect(cordons.map(({ atMs }) => atMs)).toEqual([10_000, 65_000]);
});
