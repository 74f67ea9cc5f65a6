import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseScenario } from '../../../analysis/index.ts';
import { scenarioArbitrary } from '../../../scenario/arbitraries.test-support.ts';
import { withNewItem } from './fresh.ts';
import { withFields } from './items.ts';
import { withoutItem } from './remove.ts';
import { scriptIds } from './script-ids.ts';
import { shop } from './shop.test-support.ts';
import { windowInRun, withWindow } from './windows.ts';

const stop = (occurrence: number) => `user/stop-kubelet/a#${occurrence}`;
const twoStops = shop({
  actions: ['10s', '20s'].map((at) => ({ at, do: 'stop-kubelet', node: 'a' })),
  edits: [
    { event: stop(1), shift: '1s' },
    { event: stop(2), shift: '2s' },
  ],
});

test('an edit goes with its action, and the next keeps its own under the id that it inherits', () => {
  const { scenario } = withoutItem(twoStops, { list: 'actions', index: 0 });
  expect(scenario.edits).toMatchObject([{ event: stop(1), shiftMs: 2000 }]);
});

test('edits stay on their actions when a like action is put before them', () => {
  expect(withNewItem(analyseScenario(twoStops), 'actions', 0, { do: 'stop-kubelet' }).edits).toMatchObject([
    { event: stop(2), shiftMs: 1000 },
    { event: stop(3), shiftMs: 2000 },
  ]);
});

test('an edit follows its action to another subject', () => {
  expect(withFields(twoStops, { list: 'actions', index: 0 }, { node: 'b' }).edits).toMatchObject([
    { event: 'user/stop-kubelet/b#1', shiftMs: 1000 },
    { event: stop(1), shiftMs: 2000 },
  ]);
});

test('a time that is set outright replaces the shift of that action alone', () => {
  expect(withFields(twoStops, { list: 'actions', index: 0 }, { at: '1m' }).edits).toMatchObject([
    { event: stop(1), shiftMs: 2000 },
  ]);
});

test('a hold goes with the action that it waits for', () => {
  const held = { ...twoStops, edits: [{ event: stop(1), after: stop(2), enabled: true }] };
  expect(withoutItem(held, { list: 'actions', index: 1 }).scenario.edits).toEqual([]);
});

test('a window lands where it is put, though an edit had moved its edge', () => {
  const [begins] = scriptIds(shop()).faults[0] ?? [];
  const before = analyseScenario(shop({ edits: [{ event: begins, shift: '10s' }] }));
  expect(windowInRun(before, 0)).toEqual({ fromMs: 70_000, untilMs: 120_000 });
  const wanted = { fromMs: 70_000, untilMs: null };
  expect(windowInRun(analyseScenario(withWindow(before, 0, wanted)), 0)).toEqual(wanted);
});

test('steps have the ids that the engine gives them', () => {
  fc.assert(
    fc.property(scenarioArbitrary, (scenario) => {
      const { event } = analyseScenario(scenario);
      const { actions, faults } = scriptIds(scenario);
      const timesOf = (ids: readonly string[]) => ids.map((id) => event(id)?.atMs);
      expect(actions.map(timesOf)).toEqual(scenario.actions.map(({ atMs }) => [atMs]));
      expect(faults.map(timesOf)).toEqual(
        scenario.faults.map(({ fromMs, untilMs }) => (untilMs === undefined ? [fromMs] : [fromMs, untilMs])),
      );
    }),
    { numRuns: 20, seed: 1 },
  );
});
