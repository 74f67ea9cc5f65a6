import fc from 'fast-check';
import { afterEach, expect, test } from 'vitest';
import { hasFix } from '../../library/fix.ts';
import { libraryEntry } from '../../library/index.ts';
import { withShift } from '../../scenario/edits.ts';
import { profileOf } from '../../versions/profiles.ts';
import { useWorkbench } from './store.ts';
import { endComparison, useCompare } from './compareStore.ts';
import { compareWith, swapRuns } from '../features/compare/comparing.ts';
import { loadLibrary } from './library.ts';
import { runNames } from './rival.ts';

await loadLibrary();

const { open, edit, amend, undo, redo } = useWorkbench.getState();
const shown = () => useWorkbench.getState().scenario;

function start(scenario) {
  endComparison();
  useWorkbench.setState(useWorkbench.getInitialState());
  open({ scenario });
}

/** A and B, as the bar has them. */
function bar() {
  const { pairing } = useCompare.getState();
  if (!pairing) return [];
  const runs = [useWorkbench.getState().analysis, pairing.other];
  return runNames(pairing.rival, ...runs).map((name, index) => ({ name, run: runs[index] }));
}

const timesOf = ({ run }) => run.events.map(({ id, atMs }) => `${atMs} ${id}`);
const headings = () => bar().map(({ name, run }) => `${name}: ${run.verdict}`);

afterEach(endComparison);

test('the edit that broke a run is never said to have cured it', () => {
  const { scenario, bug } = libraryEntry('stale-device-path');
  const forwards = ['After the last edit: stuck', 'Before the last edit: healthy'];
  const again = () => compareWith({ kind: 'before' });
  start(bug.twin);
  edit(scenario);
  for (const [step, expected] of [
    [again, forwards],
    [swapRuns, forwards.toReversed()],
    [undo, forwards],
    [redo, forwards.toReversed()],
    [endComparison, []],
    [again, forwards.toReversed()],
    [swapRuns, forwards],
    [undo, forwards.toReversed()],
  ]) {
    step();
    expect(headings()).toEqual(expected);
  }
});

test('while a key is held, B stays the run that Undo would give', () => {
  const { twin, drag } = libraryEntry('stale-device-path').bug;
  start(twin);
  edit(withShift(twin, drag.event, 100));
  compareWith({ kind: 'before' });
  amend(withShift(twin, drag.event, 200));
  expect(bar()[1].run.scenario).toBe(twin);
});

test('a version that has the fix, or lacks its part, is not said to be without it', () => {
  for (const [name, profile, expected] of [
    ['stale-device-path', 'k8s-1.22', 'With the X fix built in'],
    ['throttled-unpublish', 'k8s-1.22', 'The X fix does not apply'],
  ]) {
    const { scenario, bug } = libraryEntry(name);
    start(scenario);
    compareWith({ kind: 'fix', bug, label: 'X' });
    edit({ ...scenario, profile });
    expect(bar().map((side) => side.name)).toEqual([expected, expected]);
  }
});

// The fix of the second replaces the timing of the very event that is dragged.
test.each(
  ['delete-before-detach', 'autoscaler-removes-node'].flatMap((name) =>
    ['before', 'fix', 'profile', 'run'].map((kind) => [name, kind]),
  ),
)('on %s, a comparison of kind %s keeps its runs and true names through any steps', (name, kind) => {
  const { scenario, bug } = libraryEntry(name);
  const rivals = {
    before: () => ({ kind }),
    fix: () => ({ kind, bug, label: 'X' }),
    profile: () => ({ kind, choice: { profile: 'csi-2021' }, instead: { profile: scenario.profile } }),
    run: () => ({ kind, scenario, instead: shown() }),
  };
  const steps = fc.array(fc.constantFrom('swap', 'swap', 'undo', 'redo', 'edit'), { minLength: 6 });
  const check = (sequence) => {
    /** What each edit was made on, by its result. */
    const madeOn = new Map();
    const move = () => {
      const next = withShift(shown(), bug.drag.event, 1000 * (madeOn.size + 1));
      madeOn.set(next, shown());
      edit(next);
    };
    start(bug.twin);
    move();
    compareWith(rivals[kind]());
    for (const step of sequence) {
      const earlier = bar();
      ({ swap: swapRuns, undo, redo, edit: move })[step]();
      const sides = bar();
      if (step === 'swap') expect(sides.map(timesOf)).toEqual(earlier.map(timesOf).toReversed());
      for (const [index, { name: said, run }] of sides.entries()) {
        const other = sides[1 - index].run;
        const holds = {
          'After the last edit': madeOn.get(run.scenario) === other.scenario,
          'Before the last edit': madeOn.get(other.scenario) === run.scenario,
          'With the X fix': hasFix(run.scenario, bug),
          'Without the X fix': !hasFix(run.scenario, bug),
          [profileOf(run.scenario).title]: run.scenario.profile !== other.scenario.profile,
          'This run': run.scenario === shown(),
          'The bug': run.verdict === bug.expected.verdict,
          'The healthy twin': run.verdict === 'healthy',
        };
        expect(holds[said], said).toBe(true);
      }
    }
  };
  fc.assert(fc.property(steps, check), { seed: 12, numRuns: 10 });
});
