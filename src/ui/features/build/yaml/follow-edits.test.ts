import { expect, test } from 'vitest';
import { analyseScenario } from '../../../../judge/analyse.ts';
import { LIBRARY, libraryEntry } from '../../../../library/index.ts';
import { readScenarioText } from '../../../../scenario/file.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { writeScenarioText } from '../../../../scenario/write.ts';
import { NAMED_THINGS, namesOf } from '../../../state/changes/rename.ts';
import { reread } from '../../../../scenario/reread.ts';
import { shop, shopWithWorkloads } from '../../../state/changes/shop.test-support.ts';
import { readOver } from './follow-edits.ts';
import { writeYaml } from './write-yaml.ts';

const stop = (occurrence: number) => `user/stop-kubelet/a#${occurrence}`;
const stopsAt = (...times: string[]) => times.map((at) => ({ at, do: 'stop-kubelet', node: 'a' }));
const twoStops = shop({
  actions: stopsAt('10s', '20s'),
  edits: [
    { event: stop(1), shift: '1s' },
    { event: stop(2), after: 'fault/throttle/b/begins#1' },
  ],
});

function typedOver(before: Scenario, fields: Record<string, unknown>): Scenario {
  const { scenario, text } = readOver(analyseScenario(before), writeYaml(reread(before, fields)));
  expect(readScenarioText(text)).toEqual(scenario);
  return scenario;
}

test.each(LIBRARY.filter(({ scenario }) => scenario.edits.length > 0))(
  'every edit of $name still applies when all its names are changed in the text',
  ({ scenario }) => {
    const before = analyseScenario(scenario);
    const names = NAMED_THINGS.flatMap((noun) => namesOf(scenario, noun));
    const name = new RegExp(
      `(?<=(?:name|node|pod|volume|workload): |volumes: \\[(?:.*, )?)(?:${names.join('|')})`,
      'g',
    );
    const { scenario: renamed } = readOver(before, writeYaml(scenario).replace(name, 'my-$&'));
    expect(renamed.nodes[0]?.name).toMatch(/^my-/);
    const statusesOf = ({ edits }: typeof before) => edits.map(({ status }) => status);
    expect(statusesOf(analyseScenario(renamed))).toEqual(statusesOf(before));
  },
);

test.each([
  ['an earlier step is added above', ['1s', '10s', '20s'], [2, 3]],
  ['an earlier step is added below', ['10s', '20s', '1s'], [2, 3]],
  ['the steps are written in another order', ['20s', '10s'], [1, 2]],
  ['one step is retimed past the other', ['30s', '20s'], [2, 1]],
  ['both are retimed', ['50s', '40s'], [2, 1]],
])('edits stay on their steps when %s', (_, times, occurrences) => {
  const { edits } = typedOver(twoStops, { actions: stopsAt(...times) });
  expect(edits.map(({ event }) => event)).toEqual(occurrences.map(stop));
});

test('a hold goes on waiting for its window when an earlier one is added', () => {
  const faults = ['1s', '1m'].map((from) => ({ kind: 'throttle', from, until: '2m', volume: 'b' }));
  expect(typedOver(twoStops, { faults }).edits[1]).toMatchObject({ after: 'fault/throttle/b/begins#2' });
});

test('the edit of a step that is cut is dormant until the step is pasted back', () => {
  const cut = typedOver(twoStops, { actions: stopsAt('20s') });
  expect(analyseScenario(cut).edits.map(({ status }) => status)).toEqual(['dormant', 'applied']);
  expect(typedOver(cut, { actions: stopsAt('20s', '10s') }).edits).toEqual(twoStops.edits);
});

test('an edit that was itself changed is taken as written', () => {
  const edits = [{ event: stop(1), shift: '5s' }];
  expect(typedOver(twoStops, { actions: stopsAt('1s', '10s', '20s'), edits }).edits).toMatchObject([
    { event: stop(1) },
  ]);
});

test('only the ids in the text change, in YAML and in JSON', () => {
  const earlier = reread(twoStops, { actions: stopsAt('1s', '10s', '20s') });
  for (const typed of [`# Mine\n${writeYaml(earlier)}`, writeScenarioText(earlier)]) {
    const { text } = readOver(analyseScenario(twoStops), typed);
    expect(text).toBe(typed.replace(stop(2), stop(3)).replace(stop(1), stop(2)));
  }
});

test('text in which an id cannot be changed by itself is written afresh', () => {
  const typed = writeYaml(reread(twoStops, { actions: stopsAt('1s', '10s', '20s') })).replace(
    'edits:',
    'Edits:',
  );
  const { scenario, text } = readOver(analyseScenario(twoStops), typed);
  expect(scenario.edits[0]?.event).toBe(stop(2));
  expect(text).toBe(writeYaml(scenario));
});

test('an edit follows a renamed volume, and not one that is added above it', () => {
  const { scenario } = libraryEntry('stale-device-path');
  const text = writeYaml(scenario)
    .replace('- name: data', '- name: logs\n  - name: disk')
    .replaceAll('[data]', '[disk]');
  const { edits, verdict } = analyseScenario(readOver(analyseScenario(scenario), text).scenario);
  expect([verdict, edits.filter(({ status }) => status !== 'applied')]).toEqual(['stuck', []]);
});

test('a note follows its event through the text, though it is reworded, and a new one is taken as written', () => {
  const before = shop({ actions: stopsAt('10s', '20s'), notes: [{ event: stop(2), text: 'Paged' }] });
  const notes = [
    { event: stop(1), text: 'New' },
    { event: stop(2), text: 'Paged twice' },
  ];
  expect(typedOver(before, { actions: stopsAt('1s', '10s', '20s'), notes }).notes).toEqual([
    { event: stop(1), text: 'New' },
    { event: stop(3), text: 'Paged twice' },
  ]);
});

test('a note follows a rename in the text, which keeps its comments', () => {
  const before = shop({ actions: stopsAt('10s'), notes: [{ event: stop(1), text: 'Paged' }] });
  const typed = `# Mine\n${writeYaml(before).replace(/: a$/gm, ': c')}`;
  expect(readOver(analyseScenario(before), typed).text).toBe(typed.replace(stop(1), 'user/stop-kubelet/c#1'));
});

test.each([
  ['db', 'api/rolled-out/db#1'],
  ['web', 'api/rolled-out/web#1'],
  ['logs', 'user/create-claim/logs#1'],
])('an edit follows when %s is renamed in the text', (name, event) => {
  const before = shopWithWorkloads({ edits: [{ event, shift: '1s' }] });
  const text = writeYaml(before).replace(new RegExp(`(?<=: |\\[ ?)${name}\\b(?!-)`, 'g'), 'zeta');
  expect(text).toContain(event);
  expect(readOver(analyseScenario(before), text).scenario.edits).toMatchObject([
    { event: event.replace(name, 'zeta') },
  ]);
});
