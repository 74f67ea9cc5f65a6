import { expect, test } from 'vitest';
import { judge } from '../judge/judge.ts';
import { readScenario } from '../scenario/read.ts';
import { furtherMoves } from './further-moves.ts';

test.each([
  ['us-east-1a', true],
  ['us-east-1b', false],
])('with a spare node in %s, a node in the default zone may be drained: %s', (zone, isDrained) => {
  const run = judge(
    readScenario({
      version: 1,
      profile: 'eks-1.31',
      nodes: [{ name: 'node-a' }, { name: 'node-b', zone }],
      volumes: [{ name: 'data' }],
      pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }],
    }),
  );
  expect(furtherMoves(run.trace.events, run, ['drain']).flat().length > 0).toBe(isDrained);
});
