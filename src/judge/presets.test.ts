import { expect, test } from 'vitest';
import { readScenario } from '../scenario/read.ts';
import { PROFILE_NAMES } from '../versions/presets.ts';
import { analyseScenario } from './analyse.ts';
import { downtimeOf } from './downtime/downtime.ts';

test.each(PROFILE_NAMES)('a plain move is healthy on %s', (profile) => {
  const { verdict, findings, run } = analyseScenario(
    readScenario({
      version: 1,
      profile,
      nodes: [{ name: 'node-a' }, { name: 'node-b' }],
      volumes: [{ name: 'data' }],
      pods: [{ name: 'web-0', node: 'node-a', volumes: ['data'] }],
      actions: [
        { at: '5s', do: 'delete-pod', pod: 'web-0' },
        { at: '40s', do: 'create-pod', pod: 'web-1', node: 'node-b', volumes: ['data'] },
      ],
    }),
  );
  expect({ verdict, findings }).toEqual({ verdict: 'healthy', findings: [] });
  expect(downtimeOf(run)).toMatchObject([{ pod: 'web-0', untilMs: expect.any(Number) as number }]);
});
