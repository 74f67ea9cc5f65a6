import { expect, test } from 'vitest';
import { analyseScenario } from './analyse.ts';
import { CHECKED_KINDS, isTrue, Replay } from './claims.test-support.ts';
import { createPod, scenarioWith } from './play.test-support.ts';
import { forEach, LIBRARY_SCENARIOS, randomScenarios } from './random-runs.test-support.ts';
import { untrueInVerdict, untrueInWaits } from './truth.test-support.ts';

test.each([
  ['the library', () => LIBRARY_SCENARIOS],
  ['random scenarios', () => randomScenarios(12, 150)],
])('every claim in the summaries and waits of %s is true of its run', (_, scenarios) => {
  const seen = new Set();
  forEach(scenarios(), (scenario) => {
    const analysis = analyseScenario(scenario);
    expect([...untrueInVerdict(analysis, seen), ...untrueInWaits(analysis, 25, seen)]).toEqual([]);
  });
  expect(CHECKED_KINDS.filter((kind) => seen.has(kind)).length).toBeGreaterThan(
    (2 / 3) * CHECKED_KINDS.length,
  );
});

test('the check tells a false claim from a true one', () => {
  const scenario = scenarioWith({ actions: [createPod('5s', 'node-b')] });
  const replay = new Replay(scenario);
  const holds = { kind: 'podHolds', uid: 'web-0', volume: 'data', node: 'node-a', terminating: false };
  const claims = [
    holds,
    { ...holds, uid: 'web-1' },
    { ...holds, node: 'node-b' },
    { ...holds, terminating: true },
    { kind: 'nothingWrong' },
  ];
  expect(claims.map((claim) => isTrue(claim, replay, replay.trace.events.length))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});
