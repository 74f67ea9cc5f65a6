import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finished } from '../engine/work.ts';
import { database } from './today.test-support.ts';
import { scenarioWith, onNode } from '../judge/play.test-support.ts';
import { forEach, LIBRARY_SCENARIOS, randomScenarios } from '../judge/random-runs.test-support.ts';
import { withShift } from '../scenario/edits.ts';
import { shiftingSimulator, simulate } from './simulate.ts';

function written({ events, looping, ...rest }) {
  const lines = events.map(({ id, atMs, plannedMs, cause, behind, steps }) =>
    [
      id,
      atMs,
      plannedMs,
      cause?.id,
      behind?.id,
      steps.map(({ actorKey, edge }) => actorKey + edge?.hash),
    ].join(),
  );
  return {
    ...rest,
    setup: rest.setup.length,
    looping: [...looping].toSorted((a, b) => a.localeCompare(b)),
    text: lines.join('\n'),
  };
}

const drags = fc.record({
  share: fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true }),
  shiftsMs: fc.array(
    fc.oneof(fc.integer({ min: -40_000, max: 40_000 }), fc.integer({ min: 0, max: 4_000_000 })),
    { minLength: 3, maxLength: 3 },
  ),
});

/** Drags an action and some other event through a few places. Gives how many events were taken over from checkpoints. */
function expectResumedToEqualFresh(scenario, seed) {
  const events = simulate(scenario).events.slice(0, 1500);
  const [{ share, shiftsMs }] = fc.sample(drags, { seed, numRuns: 1, unbiased: true });
  const dragged = [
    events.findLast(({ cause }) => !cause),
    events[Math.floor(((share + seed / 7) % 1) * events.length)],
  ];
  let reused = 0;
  for (const { id } of dragged.filter(Boolean)) {
    const resume = shiftingSimulator(id);
    const first = finished(resume(withShift(scenario, id, 600_000)));
    for (const shiftMs of shiftsMs) {
      const shifted = withShift(scenario, id, shiftMs);
      const resumed = finished(resume(shifted));
      expect(written(resumed), `${id} by ${shiftMs}`).toEqual(written(simulate(shifted)));
      reused += resumed.events.filter((event) => event === first.events[event.index]).length;
    }
  }
  return reused;
}

test.each([
  ['the library', LIBRARY_SCENARIOS.filter((_, place) => place % 2 === 0)],
  ['random scenarios', randomScenarios(20, 80)],
])('in %s, a run that resumes from a checkpoint equals a fresh one', (_, scenarios) => {
  const reused = [];
  forEach(scenarios, (scenario) => reused.push(expectResumedToEqualFresh(scenario, reused.length)));
  expect(reused.filter((count) => count > 0).length).toBeGreaterThan(scenarios.length / 3);
});

test('a drag of a late action works out little more than what follows it', () => {
  const actions = [onNode('5s', 'drain'), onNode('5m', 'uncordon')];
  const scenario = scenarioWith({ profile: 'csi-2026', ...database(10), actions });
  const id = 'user/uncordon/node-a#1';
  const resume = shiftingSimulator(id);
  const [first, second] = [1000, 2000].map((ms) => finished(resume(withShift(scenario, id, ms))).events);
  expect(second.filter((event) => event === first[event.index]).length).toBeGreaterThan(0.8 * second.length);
});
