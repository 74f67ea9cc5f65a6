import fc from 'fast-check';
import { withFix } from '../library/fix.ts';
import { LIBRARY } from '../library/index.ts';
import {
  disruptedArbitrary,
  editedArbitrary,
  scenarioArbitrary,
} from '../scenario/arbitraries.test-support.ts';
import { encodeLink } from '../scenario/link.ts';
import { judge } from './judge.ts';

export const linkTo = (scenario) =>
  encodeLink({ scenario, playheadMs: null, selection: null, verdict: null }, 'http://127.0.0.1/');

const anyScenario = fc.oneof(
  { weight: 3, arbitrary: scenarioArbitrary },
  { weight: 1, arbitrary: disruptedArbitrary },
);

const editedScenario = anyScenario.chain((scenario) => {
  const ids = judge(scenario)
    .trace.events.slice(0, 150)
    .map(({ id }) => id);
  return editedArbitrary(scenario, ids);
});

/** Every entry, with the twin and the fixed run of each bug. */
export const LIBRARY_SCENARIOS = LIBRARY.flatMap(({ scenario, bug }) => [
  scenario,
  ...(bug ? [bug.twin] : []),
  ...(bug?.fix ? [withFix(scenario, bug)] : []),
]);

export function randomScenarios(seed, numRuns) {
  return fc.sample(editedScenario, { seed, numRuns });
}

/** A failure names a link that opens the scenario. */
export function forEach(scenarios, check) {
  for (const scenario of scenarios) {
    try {
      check(scenario);
    } catch (cause) {
      throw new Error(`${String(cause)}\n${linkTo(scenario)}`, { cause });
    }
  }
}
