import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIBRARY } from '../library/index.ts';
import { scenarioArbitrary } from './arbitraries.test-support.ts';
import { scenarioJsonSchema } from './json-schema.ts';
import { readScenario } from './read.ts';
import { refusalOf, SAMPLE } from './sample.test-support.ts';
import { writeScenario } from './write.ts';

const schema = scenarioJsonSchema();
const validate = new Ajv({ strict: true }).compile(schema);
const faultsIn = (document: unknown) => (validate(document) ? [] : validate.errors);

test('accepts every library scenario and healthy twin', () => {
  const scenarios = LIBRARY.flatMap(({ scenario, bug }) => (bug ? [scenario, bug.twin] : [scenario]));
  expect(scenarios.map(writeScenario).flatMap(faultsIn)).toEqual([]);
});

test('accepts whatever Volrace writes', () => {
  const scenarios = fc.sample(scenarioArbitrary, { seed: 1, numRuns: 100 });
  expect(scenarios.map(writeScenario).flatMap(faultsIn)).toEqual([]);
});

test('accepts notes and a start', () => {
  const notes = [
    { event: 'user/delete-pod/web-0#1', text: 'Paged' },
    { at: '4m', text: 'Tainted' },
  ];
  const scenario = readScenario({ ...SAMPLE, startsAt: '2026-03-14 09:26:00.5 -0800', notes });
  expect(faultsIn(writeScenario(scenario))).toEqual([]);
});

test('can be named in a file, which then reads as it would without', () => {
  const document = { $schema: './scenario.schema.json', ...SAMPLE };
  expect(faultsIn(document)).toEqual([]);
  expect(readScenario(document)).toStrictEqual(readScenario(SAMPLE));
});

test.each([
  { version: 2 },
  { profile: 'k8s-1.2' },
  { action: [] },
  { startsAt: '2026-03-14T09:26:00' },
  { notes: [{ text: 'Nowhere' }] },
  { notes: [{ at: '1s', event: 'a/b#1', text: 'Twice' }] },
  { notes: [{ at: '1s', text: 'x'.repeat(501) }] },
  { nodes: [] },
  { nodes: [{ name: '' }] },
  { volumes: Array.from({ length: 201 }, (_, index) => ({ name: `v${index}` })) },
  { switches: { 'uncertain-atach': true } },
  { timings: { attach: '3' } },
  { actions: [{ at: '-1s', do: 'stop-controller' }] },
  { actions: [{ at: '1s', do: 'delete-pod' }] },
  { faults: [{ kind: 'stale-read', from: '0s', call: 'AttachVolume', lag: '1s' }] },
])('refuses what the reader refuses (%#)', (changes) => {
  const document = { ...SAMPLE, ...changes };
  refusalOf(() => readScenario(document));
  expect(faultsIn(document)).not.toEqual([]);
});

test('tells an editor which defaults are assumptions', () => {
  expect(schema).toHaveProperty(
    'properties.timings.properties.attach.description',
    'EC2 finishes an accepted attach. The default is 3s, an assumption.',
  );
});
