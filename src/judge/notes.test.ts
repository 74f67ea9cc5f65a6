import { expect, test } from 'vitest';
import { withFix } from '../library/fix.ts';
import { entryBehind, LIBRARY, libraryEntry } from '../library/index.ts';
import { isLibraryBug } from '../library/likeness.ts';
import { withShift } from '../scenario/edits.ts';
import { analyseScenario } from './analyse.ts';
import { notesOf } from './notes.ts';

const entry = libraryEntry('stale-device-path');
const DELETE = 'user/delete-pod/web-0#1';
const TOLD = {
  startsAt: '2026-03-14T09:26:00Z',
  notes: [
    { event: 'user/stop-controller#1', text: 'Never' },
    { atMs: 3000, text: 'At a time' },
    { event: DELETE, text: 'On an event' },
  ],
};
const scenario = { ...entry.scenario, ...TOLD };

test('notes come in order of time, and then those whose event does not occur', () => {
  expect(notesOf(analyseScenario(scenario))).toEqual([
    { number: 1, index: 2, text: 'On an event', eventId: DELETE, atMs: 2000 },
    { number: 2, index: 1, text: 'At a time', eventId: null, atMs: 3000 },
    { number: 3, index: 0, text: 'Never', eventId: 'user/stop-controller#1', atMs: null },
  ]);
});

test('a note moves with its event, and one at a time stays', () => {
  const moved = notesOf(analyseScenario(withShift(scenario, DELETE, 1500)));
  expect(moved.map(({ text, atMs }) => [text, atMs]).slice(0, 2)).toEqual([
    ['At a time', 3000],
    ['On an event', 3500],
  ]);
});

test.each(LIBRARY)('notes and a start change nothing in $name, which keeps its story', (each) => {
  const [plain, told] = [each.scenario, { ...each.scenario, ...TOLD }].map(analyseScenario);
  expect([told.events, told.findings, told.summary]).toEqual([plain.events, plain.findings, plain.summary]);
  expect(entryBehind(told.scenario)).toBe(each);
  expect(isLibraryBug(told, each, analyseScenario)).toBe(each.bug !== undefined);
});

test('they outlast the fix', () => {
  expect(withFix(scenario, entry.bug)).toMatchObject(TOLD);
});
