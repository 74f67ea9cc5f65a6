import { expect, test } from 'vitest';
import { analyseScenario } from '../../../analysis/index.ts';
import { libraryEntry } from '../../../library/index.ts';
import { sweepOf } from '../../../search/landings.ts';
import { raceWindows } from '../../../search/windows.ts';
import { Sweeper } from './Sweeper.ts';

const { bug } = libraryEntry('delete-before-detach');
const analysis = analyseScenario(bug.twin);
const sweep = sweepOf(analysis, analysis.event(bug.drag.event));
const otherSweep = sweepOf(
  analysis,
  analysis.events.find(({ id }) => id !== bug.drag.event),
);

function exhaust(step) {
  while (step());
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
  exhaust(() => sweeper.stepToFirstWindows());
  expect(sweeper.refine()).toBe(false);

  const reports = asking(sweeper, sweep);
  expect(reports.map(({ done }) => done)).toEqual([false]);
  exhaust(() => sweeper.refine());
  expect(reports.at(-1)).toEqual(raceWindows(sweep));
});

test('the windows of an expected sweep are never reported for another, which goes first', () => {
  const sweeper = new Sweeper();
  sweeper.expect(otherSweep);
  const reports = asking(sweeper, sweep);
  let steps = 0;
  while (reports.length === 0 && sweeper.stepToFirstWindows()) steps++;
  expect(steps).toBeLessThanOrEqual(reports[0].runs);
  expect(reports[0].windows[0].fromMs).toBe(sweep.fromMs);

  exhaust(() => sweeper.stepToFirstWindows());
  expect(reports).toHaveLength(1);
  expect(asking(sweeper, otherSweep).map(({ windows }) => windows.at(-1).toMs)).toEqual([otherSweep.toMs]);
});

test('asking for nothing stops the sweep', () => {
  const sweeper = new Sweeper();
  asking(sweeper, sweep);
  sweeper.stepToFirstWindows();
  asking(sweeper, null);
  expect([sweeper.stepToFirstWindows(), sweeper.refine()]).toEqual([false, false]);
});
