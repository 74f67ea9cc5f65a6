import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import { judge } from '../judge/judge.ts';
import { createPod, deletePod, scenarioWith } from '../judge/play.test-support.ts';
import { LIBRARY, libraryEntry } from '../library/index.ts';
import { withShift } from '../scenario/edits.ts';
import { land, sweepOf } from './landings.ts';
import { raceWindows, sweepWindows } from './windows.ts';
import { describeWidth } from './words.ts';

// Far less than the page's budget, which only makes agreement harder. The benchmark sweeps finely with all of it.
const budgetFor = ({ volumes }) => 30_000 * (1 + volumes.length);
const SWEPT = 16;

function sweepFor(scenario, eventId) {
  const analysis = analyseScenario(scenario);
  return sweepOf(analysis, analysis.event(eventId));
}

const verdictAt = ({ scenario, eventId, plannedMs }, atMs) =>
  judge(withShift(scenario, eventId, atMs - plannedMs)).verdict;
const windowAt = (windows, atMs) => windows.find(({ fromMs, toMs }) => fromMs <= atMs && atMs <= toMs);
const spread = (fromMs, toMs) =>
  Array.from(
    { length: SWEPT },
    (_, index) => fromMs + Math.floor(((index + 0.37) * (toMs - fromMs)) / SWEPT),
  );

describe.each(LIBRARY.filter(({ bug }) => bug))('the windows of the drag in $name', ({ bug }) => {
  test('agree with a brute-force sweep, and each edge is right to the millisecond', () => {
    const sweep = sweepFor(bug.twin, bug.drag.event);
    const { windows } = raceWindows(sweep, budgetFor(bug.twin));
    const draggedMs = sweep.plannedMs + bug.drag.shiftMs;
    const times = [
      ...spread(sweep.fromMs, Math.min(Math.max(draggedMs, sweep.plannedMs) * 1.5, sweep.toMs)),
      ...spread(sweep.fromMs, sweep.toMs),
      ...windows.flatMap(({ fromMs, toMs }) => [fromMs, toMs]),
    ];
    expect(times.map((atMs) => [atMs, windowAt(windows, atMs).verdict])).toEqual(
      times.map((atMs) => [atMs, verdictAt(sweep, atMs)]),
    );
    expect(windowAt(windows, draggedMs).verdict).toBe(bug.expected.verdict);
  });
});

test('a window of 20 ms or less in a six-minute run is found', () => {
  // A controller that stops between taking the volume out of node status and calling DetachVolume forgets it.
  const outage = [
    { at: '5m', do: 'stop-controller' },
    { at: '5m30s', do: 'start-controller' },
  ];
  const scenario = scenarioWith({
    timings: { ec2Latency: '1ms', apiLatency: '1ms' },
    actions: [deletePod('3m'), ...outage, createPod('6m', 'node-b')],
  });
  const sweep = sweepFor(scenario, 'user/stop-controller#1');
  const { windows } = raceWindows(sweep, budgetFor(scenario));
  const narrow = windows.find(({ verdict }) => verdict === 'healed');
  const around = Array.from({ length: 60 }, (_, index) => narrow.fromMs - 20 + index);
  const inside = around.filter((atMs) => verdictAt(sweep, atMs) === 'healed');
  expect([inside[0], inside.at(-1)]).toEqual([narrow.fromMs, narrow.toMs]);
  expect(inside.length).toBeLessThanOrEqual(20);
  expect(describeWidth(narrow, windows)).toBe(`${inside.length} ms wide`);
});

test("an event's own edit does not change its windows", () => {
  const { scenario, bug } = libraryEntry('delete-before-detach');
  const edges = (from) => raceWindows(sweepFor(from, bug.drag.event)).windows.map(({ fromMs }) => fromMs);
  expect(edges(scenario)).toEqual(edges(bug.twin));
});

test('windows are reported on the way, and a spent budget says how much is unsure', () => {
  const { bug } = libraryEntry('stale-device-path');
  const sweep = sweepFor(bug.twin, bug.drag.event);
  const [first] = [...sweepWindows(sweep, 30_000)].filter(Boolean);
  expect(first.done).toBe(false);
  expect(first.windows.map(({ verdict }) => verdict)).toEqual(['healthy', 'stuck', 'healthy']);
  expect(raceWindows(sweep, 30_000).unsureMs).toBeGreaterThan(0);
  expect(raceWindows(sweep).unsureMs).toBe(0);
});

test('the last window claims nothing beyond the end of the sweep', () => {
  const windows = [
    { fromMs: 0, toMs: 59_999 },
    { fromMs: 60_000, toMs: 61_999 },
  ];
  expect(windows.map((window) => describeWidth(window, windows))).toEqual([
    '1 min wide',
    'at least 2 s wide',
  ]);
  expect(describeWidth(windows[0], [windows[0]])).toBe('wherever it lands up to 1 min');
});

test.each(LIBRARY.filter(({ bug }) => bug))(
  'the first picture of $name already has its bug',
  ({ scenario, bug }) => {
    const sweeping = sweepWindows(sweepFor(bug.twin, bug.drag.event));
    let first = null;
    while (!first) first = sweeping.next().value;
    const { verdict, event } = analyseScenario(scenario);
    const { atMs } = event(bug.drag.event);
    expect(first.windows.find(({ fromMs, toMs }) => fromMs <= atMs && atMs <= toMs).verdict).toBe(verdict);
  },
);

test('a window is found between two landings that are one status update apart, and so behave alike', () => {
  const { twin, drag } = libraryEntry('shutdown-without-drain').bug;
  const analysis = analyseScenario(twin);
  const sweep = sweepOf(analysis, analysis.event(drag.event));
  const window = raceWindows(sweep).windows.find(({ toMs }) => toMs >= 7000);
  expect([window.verdict, land(sweep, 7000).landing.verdict]).toEqual(['healthy', 'healthy']);
});
