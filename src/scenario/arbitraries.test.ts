import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIONS } from './actions.ts';
import { scenarioArbitrary } from './arbitraries.test-support.ts';
import { FAULTS } from './faults.ts';

test('random scenarios use every action and fault: add a new one to arbitraries.test-support.ts', () => {
  const scenarios = fc.sample(scenarioArbitrary, { seed: 1, numRuns: 500 });
  const verbs = scenarios.flatMap(({ actions }) => actions.map((action) => action.do));
  const kinds = scenarios.flatMap(({ faults }) => faults.map(({ kind }) => kind));
  expect(new Set(verbs)).toEqual(new Set(Object.keys(ACTIONS)));
  expect(new Set(kinds)).toEqual(new Set(Object.keys(FAULTS)));
});
