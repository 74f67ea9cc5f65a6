import { expect, test } from 'vitest';
import { readScenarioText } from './file.ts';
import { LIMITS } from './limits.ts';
import { decodeLink, encodeLink } from './link.ts';
import { readScenario } from './read.ts';
import { refusalOf, SAMPLE } from './sample.test-support.ts';
import { writeScenario, writeScenarioText } from './write.ts';

const DOCUMENT = {
  ...SAMPLE,
  startsAt: '2026-03-14T09:26:00+01:00',
  notes: [
    { event: 'user/delete-pod/web-0#1', text: 'Paged here: see #12, "db"' },
    { at: '0s', text: 'null' },
    { event: 'no/such/event#1', text: '夜間 👩‍💻' },
  ],
};

test('notes and the start come back the same from a document, a file and a link', () => {
  const scenario = readScenario(DOCUMENT);
  const state = { scenario, playheadMs: null, selection: null, verdict: null };
  expect(scenario.notes[1]).toStrictEqual({ atMs: 0, text: 'null' });
  expect(writeScenario(scenario)).toStrictEqual(DOCUMENT);
  expect(readScenarioText(writeScenarioText(scenario))).toStrictEqual(scenario);
  expect(decodeLink(encodeLink(state, 'https://example.org/'))).toStrictEqual(state);
});

test('an empty list is no notes', () => {
  expect(readScenario({ ...SAMPLE, notes: [] })).toStrictEqual(readScenario(SAMPLE));
});

test('text over several lines becomes one', () => {
  const { notes } = readScenario({ ...SAMPLE, notes: [{ at: '4 min', text: 'We added\r\nthe taint\n' }] });
  expect(notes).toEqual([{ atMs: 240_000, text: 'We added the taint' }]);
});

test.each([
  [[{ text: 'x' }], 'notes[0]: A note needs exactly one of event and at.'],
  [[{ at: '1s', event: 'a/b#1', text: 'x' }], 'notes[0]: A note needs exactly one of event and at.'],
  [[{ at: '1s' }], 'notes[0].text: This field is required.'],
  [[{ at: '1s', text: ' ' }], 'notes[0].text: It is empty.'],
  [[{ at: '-1s', text: 'x' }], 'notes[0].at: It cannot be negative.'],
  [[{ at: '1s', text: '\u001b[2J' }], 'notes[0].text: It contains a control character'],
  [[{ at: '1s', text: 'x'.repeat(501) }], 'notes[0].text: It is longer than the limit of 500 characters.'],
  [
    Array.from({ length: LIMITS.notes + 1 }, () => ({ at: '1s', text: 'x' })),
    'notes: The scenario would have 51 notes in all, and the limit is 50.',
  ],
])('a faulty note is refused with its cause (%#)', (notes, message) => {
  expect(refusalOf(() => readScenario({ ...SAMPLE, notes })).message).toContain(message);
});
