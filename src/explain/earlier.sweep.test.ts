import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import { createPod, deletePod, scenarioWith } from '../judge/play.test-support.ts';
import { LIBRARY } from '../library/index.ts';
import { simulate } from '../model/simulate.ts';
import { editedArbitrary, scenarioArbitrary } from '../scenario/arbitraries.test-support.ts';
import { withHold, withShift } from '../scenario/edits.ts';
import { LIMITS } from '../scenario/limits.ts';
import { formatTime } from '../scenario/text.ts';
import { adviceFor, whyNoEarlier } from './earlier.ts';

/** When the event occurs if it is pulled as early as the engine lets it. */
function soonest(scenario, id) {
  return simulate(withShift(scenario, id, -LIMITS.virtualTimeMs)).events.find((event) => event.id === id)
    ?.atMs;
}

/** Follows the advice as a user would, and gives its kind. */
function check(analysis, event) {
  const { scenario } = analysis;
  const { earliest } = event;
  const [advice, words] = [adviceFor(analysis, event), whyNoEarlier(analysis, event)];
  const where = `${event.id}: ${words}`;

  const named = [earliest.kind !== 'loop' && analysis.event(earliest.eventId ?? ''), advice.event];
  expect(new Set(words.match(/“[^”]*” at( [\d.]+ (d|h|min|s)\b)+/g)), where).toEqual(
    new Set(named.filter(Boolean).map(({ label, atMs }) => `“${label}” at ${formatTime(atMs)}`)),
  );
  expect(words.includes('Move '), where).toBe(advice.kind === 'move');
  if (earliest.kind === 'cause' || earliest.kind === 'watch')
    expect(named[0].atMs, where).toBe(earliest.atMs);

  if (advice.kind === 'move') {
    const { id, atMs, plannedMs } = advice.event;
    expect(analysis.event(id), where).toBe(advice.event);
    const followed = withShift(scenario, id, atMs - advice.earlierByMs - plannedMs);
    expect(soonest(followed, event.id), where).toBeLessThan(earliest.atMs);
    expect(analyseScenario(followed).event(event.id).earliest.atMs, where).toBe(
      earliest.atMs - advice.gainMs,
    );
  } else if (advice.kind === 'impossible' && earliest.atMs > 0) {
    const hurried = analysis.events
      .slice(0, event.index)
      .reduce((sofar, { id }) => withShift(sofar, id, -LIMITS.virtualTimeMs), scenario);
    expect(soonest(hurried, event.id) ?? Infinity, where).toBeGreaterThanOrEqual(earliest.atMs);
  }
  return `${earliest.kind} ${advice.kind}`;
}

/** Up to `most` events for each kind of edge, spread over the run. */
function sampleOf({ events }, most) {
  return ['start', 'cause', 'watch', 'timer', 'loop'].flatMap((kind) => {
    const alike = events.filter(({ repeat, earliest }) => !repeat && earliest.kind === kind);
    return alike.filter((_, index) => index % Math.ceil(alike.length / most) === 0);
  });
}

test.each(LIBRARY)('the advice in $name works when it is followed', ({ scenario }) => {
  const analysis = analyseScenario(scenario);
  const kinds = sampleOf(analysis, 5).map((event) => check(analysis, event));
  expect(kinds).toContain('cause move');
});

test('the advice in random scenarios works when it is followed', () => {
  const edited = scenarioArbitrary.chain((scenario) => {
    const ids = simulate(scenario)
      .events.slice(0, 60)
      .map(({ id }) => id);
    return editedArbitrary(scenario, ids);
  });
  const kinds = fc.sample(edited, { seed: 12, numRuns: 28 }).flatMap((scenario) => {
    const analysis = analyseScenario(scenario);
    return sampleOf(analysis, 2).map((event) => check(analysis, event));
  });
  expect(kinds).toEqual(
    expect.arrayContaining(['cause move', 'timer move', 'loop move', 'loop impossible', 'loop none-found']),
  );
});

const moving = (at) => scenarioWith({ actions: [deletePod(at), createPod(at, 'node-b')] });
const statusUpdate = (analysis) =>
  analysis.events.find(({ id }) => id.startsWith('kubelet/status-update/node-a'));

test('a wait for a loop names a move that catches the pass before, and not the event that woke it', () => {
  const analysis = analyseScenario(moving('35s'));
  const event = statusUpdate(analysis);
  expect(whyNoEarlier(analysis, event)).toBe(
    'It waits for the next pass of a loop that runs every 10 s. Move “delete web-0” at 35 s earlier instead, by 10 s. That gains 10 s.',
  );
  const cause = analysis.event(event.causeId);
  expect(soonest(withShift(analysis.scenario, cause.id, -10_000), event.id)).toBe(event.atMs);
});

test('no move is advised against the first pass of a loop', () => {
  const analysis = analyseScenario(moving('1s'));
  expect(whyNoEarlier(analysis, statusUpdate(analysis))).toMatch(
    /This is its first pass, so no move helps\.$/,
  );
});

test('the advice keeps a hold, and moves the event that it waits for', () => {
  const scenario = scenarioWith({ actions: [deletePod('1s'), createPod('35s', 'node-b')] });
  const analysis = analyseScenario(withHold(scenario, 'user/delete-pod/web-0#1', 'user/create-pod/web-1#1'));
  expect(adviceFor(analysis, statusUpdate(analysis)).event.id).toBe('user/create-pod/web-1#1');
});
