import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { editedArbitrary, scenarioArbitrary } from '../../../scenario/arbitraries.test-support.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { idsIn } from '../../../model/carry/edit-ids.ts';
import { withNewItem } from './fresh.ts';
import { withFields } from './items.ts';
import { withoutItem } from './remove.ts';
import { scriptIds } from '../../../model/carry/script-ids.ts';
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

const deletion = (at: string) => ({ at, do: 'delete-pod', pod: 'web' });

/** A pod that comes back under its name, on the other node, each time that it is deleted. */
function returning(times: readonly string[], edits: readonly object[] = []) {
  const pods = [{ name: 'web', node: 'a', volumes: ['data'], owner: 'statefulset' }];
  return shop({ pods, actions: times.map(deletion), faults: [], edits });
}

/** The time of each edit's event, or of the one that it waits for. Undefined where the edit is dormant. */
function timesOfEdits(scenario: Scenario) {
  const { edits, event } = analyseScenario(scenario);
  return edits.map(({ edit, status }) =>
    status === 'applied' ? event(idsIn(edit).at(-1) ?? '')?.atMs : undefined,
  );
}

const [FIVE_MINUTES, TEN_MINUTES] = [300_000, 600_000];
const detach = (occurrence: number) => `ec2/DetachVolume/data/detach#${occurrence}`;

test('an earlier step takes no edit from what a like step leads to, on whichever node that now is', () => {
  const edits = [
    { event: 'controller/pod-update/web/deleting#1', shift: '1s' },
    { event: 'kubelet/unmount/data/a#1', fault: { kind: 'unmount-fails' } },
    { event: 'kubelet/unmount/data/a#2', shift: '3s' },
    { event: detach(1), fault: { kind: 'throttle' } },
  ];
  const before = returning(['5m'], edits);
  const after = withNewItem(analyseScenario(before), 'actions', 1000, { do: 'delete-pod' });
  expect(after.edits.map(({ event }) => event)).toEqual([
    'controller/pod-update/web/deleting#2',
    'kubelet/unmount/data/b#1',
    'kubelet/unmount/data/b#2',
    detach(2),
  ]);
  for (const atMs of timesOfEdits(after)) expect(atMs).toBeGreaterThan(FIVE_MINUTES);
  expect(withoutItem(after, { list: 'actions', index: 1 }).scenario).toEqual(before);
});

test('a hold goes on waiting for the same event', () => {
  const before = returning(['5m'], [{ event: 'api/replace-pod/web#1', after: detach(1) }]);
  expect(withNewItem(analyseScenario(before), 'actions', 1000, { do: 'delete-pod' }).edits).toMatchObject([
    { event: 'api/replace-pod/web#2', after: detach(2) },
  ]);
});

test('edits downstream of two steps change places with them', () => {
  const before = returning(
    ['5m', '10m'],
    [1, 2].map((count) => ({ event: detach(count), shift: `${count}s` })),
  );
  expect(withFields(before, { list: 'actions', index: 0 }, { at: '20m' }).edits).toMatchObject([
    { event: detach(2), shiftMs: 1000 },
    { event: detach(1), shiftMs: 2000 },
  ]);
});

test('an edit downstream of a removed step goes dormant, and does not pass to the next step', () => {
  const before = returning(
    ['5m', '10m'],
    [1, 2].map((count) => ({ event: detach(count), shift: `${count}s` })),
  );
  const [first, second] = timesOfEdits(withoutItem(before, { list: 'actions', index: 0 }).scenario);
  expect(first).toBeUndefined();
  expect(second).toBeGreaterThan(TEN_MINUTES);
});

test('the retries that a new fault window causes take no edit from a later step', () => {
  const before = returning(['5m', '60m'], [{ event: 'ec2/AttachVolume/data/attach#2', shift: '1s' }]);
  const throttle = { kind: 'throttle', call: 'AttachVolume', until: '15m' };
  const after = withNewItem(analyseScenario(before), 'faults', FIVE_MINUTES, throttle);
  expect(after.edits).not.toEqual(before.edits);
  expect(timesOfEdits(after)).toEqual(timesOfEdits(before));
});

test('an earlier window takes no edit from the edge of a like one', () => {
  const [, ends] = scriptIds(shop()).faults[0] ?? [];
  const before = shop({ edits: [{ event: ends, shift: '10s' }] });
  const after = withNewItem(analyseScenario(before), 'faults', 0, { kind: 'throttle', volume: 'b' });
  expect(timesOfEdits(after)).toEqual([130_000]);
});

test('an edit that puts its event off until it is cancelled follows too', () => {
  const noticed = (occurrence: number) => `controller/node-monitor/a/grace#${occurrence}`;
  const before = shop({
    actions: [
      { at: '2m', do: 'start-kubelet', node: 'a' },
      { at: '5m', do: 'stop-kubelet', node: 'a' },
      { at: '7m', do: 'start-kubelet', node: 'a' },
    ],
    edits: [{ event: noticed(1), shift: '10m' }],
  });
  expect(analyseScenario(before).run.trace.edits).toEqual(['overtaken']);
  const after = withNewItem(analyseScenario(before), 'actions', 1000, { do: 'stop-kubelet' });
  expect(after.edits).toMatchObject([{ event: noticed(2) }]);
});

test('in random scenarios, a step that comes after all else moves no edit, and no removal is refused', () => {
  const edited = scenarioArbitrary.chain((scenario) => {
    const ids = analyseScenario(scenario)
      .events.slice(0, 300)
      .map(({ id }) => id);
    return editedArbitrary(scenario, ids);
  });
  fc.assert(
    fc.property(edited, (scenario) => {
      const analysis = analyseScenario(scenario);
      const { edits } = withNewItem(analysis, 'actions', analysis.endMs + 1000, { do: 'stop-controller' });
      expect(edits).toEqual(scenario.edits);
      for (const index of scenario.actions.keys())
        expect(() => withoutItem(scenario, { list: 'actions', index })).not.toThrow();
    }),
    { numRuns: 20, seed: 1 },
  );
});
