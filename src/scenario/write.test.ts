import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editedArbitrary, scenarioArbitrary } from './arbitraries.test-support.ts';
import { readScenarioText } from './file.ts';
import { decodeLink, encodeLink } from './link.ts';
import { readScenario } from './read.ts';
import { SAMPLE } from './sample.test-support.ts';
import { writeScenario, writeScenarioText } from './write.ts';

test('leaves the defaults out', () => {
  const explicit = {
    ...SAMPLE,
    seed: 1,
    nodes: SAMPLE.nodes.map((node) => ({ ...node, hypervisor: 'xen' })),
  };
  expect(writeScenario(readScenario(explicit))).toStrictEqual(SAMPLE);
});

test('any scenario comes back the same from a document, a file and a link', () => {
  const ids = ['ec2/AttachVolume/data#1', '__proto__', 'a "b" // c'];
  const edited = scenarioArbitrary.chain((scenario) => editedArbitrary(scenario, ids));
  const property = fc.property(edited, (scenario) => {
    const state = { scenario, playheadMs: null, selection: null, verdict: null };
    expect(readScenario(writeScenario(scenario))).toStrictEqual(scenario);
    expect(readScenarioText(writeScenarioText(scenario))).toStrictEqual(scenario);
    expect(decodeLink(encodeLink(state, 'https://example.org/'))).toStrictEqual(state);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
