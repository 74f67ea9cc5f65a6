import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharedEvents } from '../engine/trace.ts';
import { finished } from '../engine/work.ts';
import { database } from '../model/today.test-support.ts';
import { scenarioWith, onNode } from './play.test-support.ts';
import { forEach, LIBRARY_SCENARIOS, randomScenarios } from './random-runs.test-support.ts';
import { withShift } from '../scenario/edits.ts';
import { analyseScenario, shiftingAnalyser } from './analyse.ts';
import { simulate } from '../model/simulate.ts';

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

/** All that is read from a trace, with each of its events by id. */
function judged({ run: { history, gaps }, scenario: _, ...shown }) {
  return JSON.stringify({ history, gaps, shown }, (key, value) => {
    if (value instanceof Map) return [...value];
    return key === 'event' && value?.steps ? value.id : value;
  });
}

function expectToEqualFresh(resumed, what) {
  const fresh = analyseScenario(resumed.scenario);
  expect(written(resumed.run.trace), what).toEqual(written(fresh.run.trace));
  expect(judged(resumed), what).toBe(judged(fresh));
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
    const resume = shiftingAnalyser(id);
    const first = finished(resume(withShift(scenario, id, 600_000))).run.trace;
    for (const shiftMs of shiftsMs) {
      const resumed = finished(resume(withShift(scenario, id, shiftMs)));
      expectToEqualFresh(resumed, `${id} by ${shiftMs}`);
      reused += sharedEvents(resumed.run.trace, first);
    }
  }
  return reused;
}

test.each([
  ['the library', LIBRARY_SCENARIOS.filter((_, place) => place % 2 === 0)],
  ['random scenarios', randomScenarios(20, 80)],
])('in %s, a run that is resumed and judged from a checkpoint equals a fresh one', (_, scenarios) => {
  const reused = [];
  forEach(scenarios, (scenario) => reused.push(expectResumedToEqualFresh(scenario, reused.length)));
  expect(reused.filter((count) => count > 0).length).toBeGreaterThan(scenarios.length / 3);
});

test('a drag of a late action works out little more than what follows it', () => {
  const actions = [onNode('5s', 'drain'), onNode('5m', 'uncordon')];
  const scenario = scenarioWith({ profile: 'csi-2026', ...database(10), actions });
  const id = 'user/uncordon/node-a#1';
  const resume = shiftingAnalyser(id);
  const [first, second] = [1000, 2000].map(
    (ms) => finished(resume(withShift(scenario, id, ms))).run.trace.events,
  );
  expect(second.filter((event) => event === first[event.index]).length).toBeGreaterThan(0.8 * second.length);
});

test.each(['k8s-1.22', 'csi-2026'])(
  'on %s, only the volumes that a drag can change are judged again',
  (profile) => {
    const pods = range(12).map((at) => ({
      name: `web-${at}`,
      node: 'node-a',
      volumes: [`data-${at}`],
      owner: 'deployment',
    }));
    const scenario = scenarioWith({
      profile,
      volumes: pods.map(({ volumes: [name] }) => ({ name })),
      pods,
      actions: pods.map(({ name }, at) => ({ at: `${1 + 3 * at}m`, do: 'delete-pod', pod: name })),
      faults: [{ kind: 'throttle', from: '4m', until: '6m30s' }],
    });
    const id = 'user/delete-pod/web-9#1';
    const resume = shiftingAnalyser(id);
    const runs = [1000, 2000, -900_000, 5000, 6000].map((ms) =>
      finished(resume(withShift(scenario, id, ms))),
    );
    for (const run of runs) expectToEqualFresh(run, id);

    const [first, second] = runs.map(
      ({ volumes }) => new Map(volumes.map(({ volume, lanes }) => [volume, lanes])),
    );
    const kept = [...second.keys()].filter((volume) => second.get(volume) === first.get(volume));
    expect(kept).toEqual(expect.arrayContaining(['data-0', 'data-4', 'data-7']));
    expect(kept).not.toContain('data-9');
  },
);
