import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { configOf } from '../../../model/config.ts';
import { scenarioArbitrary } from '../../../scenario/arbitraries.test-support.ts';
import { ScenarioError } from '../../../scenario/error.ts';
import { CINDER_PROFILES, LIBRARY_PROFILES } from '../../../versions/presets.ts';
import { cloudOf } from '../../../versions/profiles.ts';
import { switchesOn } from '../../../versions/switches.ts';
import { formOf, kindsOf as allKindsOf } from './form.ts';
import { blankScenario, choicesOf, withKind, withNewItem } from './fresh.ts';
import { itemsOf, withFields } from './items.ts';
import { orRefusal } from '../../../scenario/reread.ts';
import { shop } from './shop.test-support.ts';
import { withSwitch } from './switches.ts';

const KEYS = [
  ['actions', 'do'],
  ['faults', 'kind'],
] as const;

function kindsOf(list, choice = { profile: 'csi-2026' }) {
  return allKindsOf(list).filter((kind) => !cloudOf(choice).lacks.includes(kind));
}

function withPod(profile) {
  return analyseScenario(withNewItem(analyseScenario(blankScenario({ profile })), 'pods', 0));
}

function withOwnedPod(profile) {
  return analyseScenario(
    withFields(withPod(profile).scenario, { list: 'pods', index: 0 }, { owner: 'statefulset' }),
  );
}

test.each(['openshift-3.9', 'csi-2026', 'cinder-csi-2026'])(
  'every step can be added at the playhead on %s',
  (profile) => {
    const start = withOwnedPod(profile);
    for (const [list, key] of KEYS) {
      const kinds = kindsOf(list, { profile });
      const added = kinds.map((kind) => withNewItem(start, list, 7000, { [key]: kind }));
      expect(added.map((scenario) => itemsOf(scenario, list)[0]?.[key])).toEqual(kinds);
      expect(added.map(({ actions, faults }) => actions[0]?.atMs ?? faults[0]?.fromMs)).toEqual(
        added.map(() => 7000),
      );
    }
    expect(kindsOf('actions')).toEqual(expect.arrayContaining(['create-pod', 'restart-attacher']));
  },
);

test('a step can be turned into any other', () => {
  const start = withOwnedPod('csi-2026');
  for (const [list, key] of KEYS) {
    for (const from of kindsOf(list)) {
      const analysis = analyseScenario(withNewItem(start, list, 0, { [key]: from }));
      const [item = {}] = itemsOf(analysis.scenario, list);
      const turned = kindsOf(list).map((to) => withKind(analysis, { list, index: 0 }, item, { [key]: to }));
      expect(turned.map((scenario) => itemsOf(scenario, list)[0]?.[key])).toEqual(kindsOf(list));
    }
  }
});

test('a pod with no owner allows every action but a rollout, which says what it needs', () => {
  const start = withPod('csi-2026');
  const refusals = kindsOf('actions').flatMap((verb) => {
    const added = orRefusal(() => withNewItem(start, 'actions', 0, { do: verb }));
    return added instanceof ScenarioError ? [[verb, added.problem]] : [];
  });
  expect(refusals).toEqual([['rollout', expect.stringContaining('no pod has an owner yet')]]);
});

test('in random scenarios, a step is refused only for want of a pod or an owner', () => {
  const problems = fc.sample(scenarioArbitrary, { seed: 16, numRuns: 10 }).flatMap((scenario) => {
    const analysis = analyseScenario({ ...scenario, edits: [], notes: undefined });
    return KEYS.flatMap(([list, key]) =>
      kindsOf(list, scenario).map((kind) =>
        orRefusal(() => withNewItem(analysis, list, 7000, { [key]: kind })),
      ),
    ).flatMap((added) => (added instanceof ScenarioError ? added.problem : []));
  });
  expect(problems.filter((problem) => !/no pod (has an owner )?yet/.test(problem))).toEqual([]);
});

test('the object of remove-finalizer decides which names it has', () => {
  let analysis = analyseScenario(withNewItem(withPod('csi-2026'), 'actions', 0, { do: 'remove-finalizer' }));
  const fields = ['node', 'pv', 'volume-attachment', 'claim'].map((object) => {
    const [item = {}] = itemsOf(analysis.scenario, 'actions');
    analysis = analyseScenario(withKind(analysis, { list: 'actions', index: 0 }, item, { object }));
    const [turned = {}] = itemsOf(analysis.scenario, 'actions');
    expect(formOf('actions', turned).map(({ name }) => name)).toEqual(Object.keys(turned));
    return Object.keys(turned).slice(3);
  });
  expect(fields).toEqual([['node'], ['volume'], ['volume', 'node'], ['volume']]);
});

test('a new claim is offered to steps and not to pods at time 0, and the next new pod mounts it', () => {
  const claimed = analyseScenario(withNewItem(withPod('csi-2026'), 'actions', 0, { do: 'create-claim' }));
  const offered = (['pods', 'actions', 'faults'] as const).map((list) => choicesOf(claimed, list, 'volume'));
  expect(offered).toEqual([['data'], ['data', 'data-2'], ['data', 'data-2']]);
  const used = withNewItem(claimed, 'actions', 0, { do: 'create-pod' });
  expect(used.actions[1]).toMatchObject({ volumes: ['data-2'] });
  expect(analyseScenario(used).summary).toContain('web-1 starts');
});

test('a step on a node goes to the last one that was acted on, or to one with a pod, and an interface to Nitro', () => {
  const nodes = [{ name: 'a' }, { name: 'b' }, { name: 'c', hypervisor: 'nitro' }];
  const pods = [{ name: 'web', node: 'b', volumes: ['data'] }];
  const nodeOf = (verb: string, actions: object[] = []) =>
    itemsOf(
      withNewItem(analyseScenario(shop({ nodes, pods, actions })), 'actions', 0, { do: verb }),
      'actions',
    ).at(-1)?.node;
  const cordon = { at: '0s', do: 'cordon', node: 'a' };
  expect([nodeOf('drain'), nodeOf('uncordon', [cordon]), nodeOf('add-interface')]).toEqual(['b', 'a', 'c']);
});

test('a new workload is one that has pods and no settings, or else has an unused name', () => {
  const once = withNewItem(withOwnedPod('csi-2026'), 'workloads', 0);
  const twice = withNewItem(analyseScenario(once), 'workloads', 0);
  expect(twice.workloads.map(({ name }) => name)).toEqual(['web-0', 'app']);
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

test.each([...LIBRARY_PROFILES, ...CINDER_PROFILES])(
  'every switch flips on %s, and flipping it back leaves no trace',
  (profile) => {
    const blank = blankScenario({ profile });
    for (const name of switchesOn(cloudOf(blank).id)) {
      const on = configOf(blank).on[name];
      const flipped = withSwitch(blank, name, !on);
      expect(configOf(flipped).on[name], name).toBe(!on);
      expect(withSwitch(flipped, name, on).switches, name).toEqual({});
    }
  },
);
