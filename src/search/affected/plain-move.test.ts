import { expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { downtimeOf } from '../../judge/downtime/downtime.ts';
import { PROFILE_NAMES } from '../../versions/presets.ts';
import { PLAIN } from '../plain.test-support.ts';

/** A pod is deleted on one node, and another takes its volume on the other. */
const MOVE = PLAIN['volume-in-use'];

test.each(PROFILE_NAMES)('a plain move is healthy on %s', (profile) => {
  const { verdict, findings, run } = analyseScenario({ ...MOVE, profile });
  expect({ verdict, findings }).toEqual({ verdict: 'healthy', findings: [] });
  expect(downtimeOf(run)).toMatchObject([{ pod: 'web-0', untilMs: expect.any(Number) as number }]);
});
