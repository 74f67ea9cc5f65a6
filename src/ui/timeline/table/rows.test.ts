import { expect, test } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { libraryEntry } from '../../../library/index.ts';
import { NO_CHOICES } from '../lanes/choices.ts';
import { beliefRows, eventRows } from './rows.ts';

const analysis = analyseScenario(libraryEntry('stale-device-path').scenario);
const BRIEF = { plumbing: false, repeats: false };

test('in full detail every event has a row, and none stands for others', () => {
  const rows = eventRows(analysis, NO_CHOICES, { plumbing: true, repeats: true }, null);
  expect(rows.map(({ event }) => event)).toEqual(analysis.events);
  expect(rows.filter(({ fold }) => fold)).toEqual([]);
});

test('repeats fold into their first, and only a selected one is listed', () => {
  const repeat = analysis.events.findLast((event) => event.repeat);
  const rows = eventRows(analysis, NO_CHOICES, BRIEF, repeat.id);
  expect(rows.map(({ event }) => event).filter((event) => event.repeat)).toEqual([repeat]);
  expect(rows.some(({ fold }) => fold?.endless)).toBe(true);
});

test('the brief list still tells each wrong belief, at the event that begins it', () => {
  const wrong = beliefRows(analysis, NO_CHOICES).filter(({ span }) => span.finding);
  const told = eventRows(analysis, NO_CHOICES, BRIEF, null).flatMap(({ beliefs }) => beliefs);
  expect(wrong.length).toBeGreaterThan(0);
  expect(told).toEqual(expect.arrayContaining(wrong));
});

test('a belief that gives way to nothing is told where it ends', () => {
  const told = eventRows(analysis, NO_CHOICES, BRIEF, null).flatMap(({ event, dropped }) =>
    dropped
      .filter(({ lane }) => lane.view === 'asow')
      .map(({ span }) => [event.label, event.atMs - span.untilMs]),
  );
  expect(told).toEqual([
    ['detach done', 0],
    ['sync finds it missing', 0],
  ]);
});

test('lanes that a lesson hides are in neither table', () => {
  const choices = { ...NO_CHOICES, hiddenViews: ['asow'], hiddenActors: ['ec2'] } as const;
  const lanesOf = (rows) =>
    rows.flatMap(({ event, beliefs }) => [event.actor, ...beliefs.map(({ lane }) => lane.view)]);
  expect(lanesOf(eventRows(analysis, NO_CHOICES, BRIEF, null))).toEqual(
    expect.arrayContaining(['asow', 'ec2']),
  );
  expect(
    lanesOf(eventRows(analysis, choices, BRIEF, null)).filter((id) => id === 'asow' || id === 'ec2'),
  ).toEqual([]);
});
