import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIBRARY } from '../../../../library/index.ts';
import { scenarioArbitrary } from '../../../../scenario/arbitraries.test-support.ts';
import { readScenarioText } from '../../../../scenario/file.ts';
import { writeScenario } from '../../../../scenario/write.ts';
import { writeYaml } from './write-yaml.ts';

test('the YAML view reads back as the scenario that it shows', () => {
  const examples = LIBRARY.map(({ scenario }): [typeof scenario] => [scenario]);
  fc.assert(
    fc.property(scenarioArbitrary, (scenario) => {
      expect(writeScenario(readScenarioText(writeYaml(scenario)))).toEqual(writeScenario(scenario));
    }),
    { examples, numRuns: examples.length + 50, seed: 1 },
  );
});
