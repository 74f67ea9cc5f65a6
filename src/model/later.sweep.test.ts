import fc from 'fast-check';
import { expect, test } from 'vitest';
import { run } from '../engine/run.ts';
import { FIRST_ENTRY } from '../library/first.ts';
import { withShift } from '../scenario/edits.ts';
import type { Scenario } from '../scenario/types.ts';
import { configOf } from './config.ts';
import * as later from './later.ts';
import { scriptOf } from './script/script.ts';
import { simulate, steppersFor } from './simulate.ts';
import { World } from './world.ts';

const LATER = Object.values(later);
const LATER_KINDS = new Set(
  LATER.flatMap(({ addresses }) => Object.values(addresses).map(({ kind }) => kind)),
);
const SHIFTS_MS = [-3_600_000, -1000, 1000, 20_000, 400_000, 3_600_000];

/** Throws at the first message to an actor of a later component, as the page would before it has them. */
function simulateWithoutLater(scenario: Scenario) {
  const config = configOf(scenario);
  const steppers = new Map([...steppersFor(config, 'memoised')].filter(([kind]) => !LATER_KINDS.has(kind)));
  return run(scriptOf(scenario, config), () => {
    const world = new World(scenario);
    return { steppers, world, observe: (view, moment) => world.observe(view, moment) };
  });
}

test('a CSI run needs the later components', () => {
  expect(() => simulateWithoutLater({ ...FIRST_ENTRY.scenario, profile: 'csi-2026' })).toThrow(
    'no kind of actor',
  );
});

test('the first scenario needs none of them, whichever event is moved', () => {
  for (const scenario of [FIRST_ENTRY.scenario, FIRST_ENTRY.bug.twin]) {
    for (const { id } of simulate(scenario).events) {
      for (const shiftMs of SHIFTS_MS)
        expect(
          () => simulateWithoutLater(withShift(scenario, id, shiftMs)),
          `${id} by ${shiftMs}`,
        ).not.toThrow();
    }
  }
});

test('nor after several moves', () => {
  const moves = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...SHIFTS_MS)), { minLength: 2, maxLength: 5 });
  const property = fc.property(moves, (each) => {
    let { scenario } = FIRST_ENTRY;
    for (const [place, shiftMs] of each) {
      const { events } = simulateWithoutLater(scenario);
      scenario = withShift(scenario, events[place % events.length].id, shiftMs);
    }
    simulateWithoutLater(scenario);
  });
  fc.assert(property, { seed: 1 });
});

test('none of them has a lane that the first screen would show', () => {
  const parties = LATER.flatMap(({ parties = {} }) => Object.values(parties));
  expect(parties.filter(({ lane }) => lane?.isAlwaysShown)).toEqual([]);
});
