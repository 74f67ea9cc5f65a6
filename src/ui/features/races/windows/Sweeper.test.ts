import { expect, test } from 'vitest';
import { analyseScenario } from '../../../../judge/analyse.ts';
import { libraryEntry } from '../../../../library/index.ts';
import { sweepOf } from '../../../../search/landings.ts';
import { raceWindows } from '../../../../search/windows.ts';
import { Sweeper } from './Sweeper.ts';

const { bug } = libraryEntry('delete-before-detach');
const analysis = analyseScenario(bug.twin);
const sweep = sweepOf(analysis, analysis.event(bug.drag.event));
const otherSweep = sweepOf(
  analysis,
  analysis.events.find(({ id }) => id !== bug.drag.event),
);

/** Gives how many steps it took. */
function exhaust(sweeper, allowed) {
  let steps = 0;
  while (sweeper.step(allowed)) steps++;
  return steps;
}

function asking(sweeper, asked) {
  const reports = [];
  // A worker gets a copy of each request.
  sweeper.ask(structuredClone(asked), (result) => reports.push(result));
  return reports;
}

test('an expected sweep has its first windows when it is asked for, and ends as any other does', () => {
  const sweeper = new Sweeper();
  sweeper.expect(sweep);
  exhaust(sweeper, 'first-windows');
  expect(sweeper.step('all')).toBe(false);

  const reports = asking(sweeper, sweep);
  expect(reports.map(({ done }) => done)).toEqual([false]);
  exhaust(sweeper, 'all');
  expect(reports.at(-1)).toEqual(raceWindows(sweep));
});

test('the windows of an expected sweep are never reported for another, which goes first', () => {
  const sweeper = new Sweeper();
  sweeper.expect(otherSweep);
  const reports = asking(sweeper, sweep);
  let steps = 0;
  while (reports.length === 0 && sweeper.step('first-windows')) steps++;
  expect(steps).toBeLessThanOrEqual(reports[0].runs);
  expect(reports[0].windows[0].fromMs).toBe(sweep.fromMs);

  exhaust(sweeper, 'first-windows');
  expect(reports).toHaveLength(1);
  expect(asking(sweeper, otherSweep).map(({ windows }) => windows.at(-1).toMs)).toEqual([otherSweep.toMs]);
});

test('asking for nothing stops the sweep', () => {
  const sweeper = new Sweeper();
  asking(sweeper, sweep);
  sweeper.step('all');
  asking(sweeper, null);
  expect(sweeper.step('all')).toBe(false);
});

test('beside a drag that never rests, a sweep gets as far as its first windows', () => {
  const sweeper = new Sweeper();
  sweeper.warm(bug.twin);
  const reports = asking(sweeper, sweep);
  expect(exhaust(sweeper, 'none')).toBe(0);
  const steps = exhaust(sweeper, 'first-windows');
  expect(reports.map(({ done }) => done)).toEqual([false]);
  expect(steps).toBeLessThanOrEqual(reports[0].runs);
});

test('warming ends, and changes no window', () => {
  const sweeper = new Sweeper();
  const unwarmed = raceWindows(otherSweep);
  sweeper.warm(bug.twin);
  expect(exhaust(sweeper, 'all')).toBeGreaterThan(1);
  const reports = asking(sweeper, otherSweep);
  exhaust(sweeper, 'all');
  expect(reports.at(-1)).toEqual(unwarmed);
});
