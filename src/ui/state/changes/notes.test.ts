import { expect, test } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { notesOf } from '../../../judge/notes.ts';
import { LIBRARY } from '../../../library/index.ts';
import { notedIds, withoutNotes } from '../../../scenario/notes.ts';
import { withNewItem } from './fresh.ts';
import { withFields } from './items.ts';
import { withNoteReplaced } from './notes.ts';
import { withoutItem } from './remove.ts';
import { withName } from './rename.ts';
import { reread } from '../../../scenario/reread.ts';
import { shop } from './shop.test-support.ts';

const stop = (occurrence: number) => `user/stop-kubelet/a#${occurrence}`;
const notesOn = (...ids: string[]) => ids.map((event) => ({ event, text: `Was ${event}` }));
const twoStops = shop({
  actions: ['10s', '20s'].map((at) => ({ at, do: 'stop-kubelet', node: 'a' })),
  notes: [...notesOn(stop(1), stop(2)), { at: '4m', text: 'Later' }],
});
const timesOf = (scenario) =>
  notesOf(analyseScenario(scenario))
    .toSorted((a, b) => a.index - b.index)
    .map(({ atMs }) => atMs);

test('a note is added, changed and removed', () => {
  const [first, second] = [1, 2].map((atMs) => ({ atMs, text: 'Paged' }));
  const added = withNoteReplaced(shop(), undefined, first);
  expect(withNoteReplaced(added, { ...first }, second).notes).toEqual([second]);
  expect(withNoteReplaced(added, second, second).notes, 'one that has gone').toEqual([first, second]);
  expect(withNoteReplaced(added, first)).toStrictEqual(shop());
});

test('notes stay on their actions when a like action is put before them', () => {
  const changed = withNewItem(analyseScenario(twoStops), 'actions', 0, { do: 'stop-kubelet' });
  expect(notedIds(changed)).toEqual([stop(2), stop(3)]);
  expect(timesOf(changed)).toEqual([10_000, 20_000, 240_000]);
});

test('the note of a removed action is kept, and does not pass to the action that inherits its id', () => {
  expect(timesOf(withoutItem(twoStops, { list: 'actions', index: 0 }).scenario)).toEqual([
    null,
    20_000,
    240_000,
  ]);
});

test('notes follow a rename, dormant ones too', () => {
  const before = analyseScenario(reread(twoStops, { notes: notesOn(stop(1), stop(7)) }));
  expect(notedIds(withName(before, { list: 'nodes', index: 0 }, 'c'))).toEqual([
    'user/stop-kubelet/c#1',
    'user/stop-kubelet/c#7',
  ]);
});

test('a note on what a step leads to stays with that step', () => {
  const deleteAt = (at: string, pod: string) => ({ at, do: 'delete-pod', pod });
  const plain = shop({
    pods: ['data', 'b'].map((volume) => ({ name: `on-${volume}`, node: 'a', volumes: [volume] })),
    actions: [deleteAt('1m', 'on-data'), deleteAt('5m', 'on-b')],
    faults: [],
  });
  const report = analyseScenario(plain).events.find(
    ({ id, atMs }) => id.includes('volumes-in-use') && atMs > 60_000,
  );
  const changed = withFields(
    reread(plain, { notes: notesOn(report.id) }),
    { list: 'actions', index: 1 },
    { at: '10s' },
  );
  expect(notedIds(changed)).not.toEqual([report.id]);
  expect(timesOf(changed)[0]).toBeGreaterThan(60_000);
});

test.each(LIBRARY.filter(({ scenario }) => scenario.edits.length > 0))(
  'notes have no say in where the edits of $name go',
  ({ scenario }) => {
    const ids = analyseScenario(scenario)
      .events.slice(0, 40)
      .map(({ id }) => id);
    const change = (before) => withoutItem(before, { list: 'actions', index: 0 }).scenario;
    const changed = change(reread(scenario, { notes: notesOn(...ids) }));
    expect(withoutNotes(changed)).toEqual(change(scenario));
    expect(new Set(notedIds(changed)).size).toBe(ids.length);
  },
);
