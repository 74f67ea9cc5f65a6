import { expect, test } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { configOf } from '../../../model/config.ts';
import { LIBRARY_PROFILES } from '../../../versions/presets.ts';
import { SWITCH_NAMES } from '../../../versions/switches.ts';
import { kindsOf } from './form.ts';
import { blankScenario, withKind, withNewItem } from './fresh.ts';
import { itemsOf } from './items.ts';
import { withSwitch } from './switches.ts';

const KEYS = [
  ['actions', 'do'],
  ['faults', 'kind'],
] as const;

function withPod(profile: 'openshift-3.9' | 'csi-2026') {
  return analyseScenario(withNewItem(analyseScenario(blankScenario({ profile })), 'pods', 0));
}

test.each(['openshift-3.9', 'csi-2026'] as const)(
  'every step can be added at the playhead on %s',
  (profile) => {
    const start = withPod(profile);
    for (const [list, key] of KEYS) {
      const added = kindsOf(list).map((kind) => withNewItem(start, list, 7000, { [key]: kind }));
      expect(added.map((scenario) => itemsOf(scenario, list)[0]?.[key])).toEqual(kindsOf(list));
      expect(added.map(({ actions, faults }) => actions[0]?.atMs ?? faults[0]?.fromMs)).toEqual(
        added.map(() => 7000),
      );
    }
    expect(kindsOf('actions')).toEqual(expect.arrayContaining(['create-pod', 'restart-attacher']));
  },
);

test('a step can be turned into any other', () => {
  const start = withPod('csi-2026');
  for (const [list, key] of KEYS) {
    for (const from of kindsOf(list)) {
      const analysis = analyseScenario(withNewItem(start, list, 0, { [key]: from }));
      const [item = {}] = itemsOf(analysis.scenario, list);
      const turned = kindsOf(list).map((to) => withKind(analysis, { list, index: 0 }, item, { [key]: to }));
      expect(turned.map((scenario) => itemsOf(scenario, list)[0]?.[key])).toEqual(kindsOf(list));
    }
  }
});

test('new things get unused names, and a new pod a volume that is free', () => {
  const { nodes, volumes, pods } = (['nodes', 'volumes', 'pods'] as const).reduce(
    (scenario, list) => withNewItem(analyseScenario(scenario), list, 0),
    withPod('csi-2026').scenario,
  );
  expect([nodes[1]?.name, volumes[1]?.name]).toEqual(['node-b', 'data-2']);
  expect(pods[1]).toMatchObject({ name: 'web-1', volumes: ['data-2'] });
});

test('deleting a pod where there is none says what to do', () => {
  const blank = analyseScenario(blankScenario({ profile: 'csi-2026' }));
  expect(() => withNewItem(blank, 'actions', 0, { do: 'delete-pod' })).toThrow('There is no pod yet');
});

test.each(LIBRARY_PROFILES)('every switch flips on %s, and flipping it back leaves no trace', (profile) => {
  const blank = blankScenario({ profile });
  for (const name of SWITCH_NAMES) {
    const on = configOf(blank).on[name];
    const flipped = withSwitch(blank, name, !on);
    expect(configOf(flipped).on[name], name).toBe(!on);
    expect(withSwitch(flipped, name, on).switches, name).toEqual({});
  }
});
