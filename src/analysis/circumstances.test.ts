import { expect, test } from 'vitest';
import { analyseScenario } from './index.ts';
import { scenarioWith } from './play.test-support.ts';

test('an edit of an event that the run lacks is told in words', () => {
  const edits = [{ event: 'user/delete-pod/old#1', after: 'ec2/detach-done/data#2' }];
  expect(analyseScenario(scenarioWith({ edits })).edits[0].description).toBe(
    'The action “delete pod old” is held until EC2’s “detach done” (data, number 2). Dormant: that event does not occur in this run.',
  );
});
