import { expect, test } from 'vitest';
import { analyseScenario } from '../../../judge/analyse.ts';
import { withName } from './rename.ts';
import { shop } from './shop.test-support.ts';

const first = (list: 'nodes' | 'volumes' | 'pods') => ({ list, index: 0 });

test('a volume takes its uses with it, and leaves a node of the same name alone', () => {
  const renamed = withName(analyseScenario(shop()), { list: 'volumes', index: 1 }, 'logs');
  expect(renamed).toMatchObject({
    nodes: [{ name: 'a' }, { name: 'b' }],
    pods: [{ volumes: ['data', 'logs'] }],
    faults: [{ volume: 'logs' }],
  });
  expect(renamed.actions[2]).toMatchObject({ node: 'b' });
});

test('the replacements of a pod follow its name', () => {
  const renamed = withName(analyseScenario(shop()), first('pods'), 'api');
  expect(renamed.actions.slice(0, 2)).toMatchObject([{ pod: 'api' }, { pod: 'api-r1' }]);
});

test.each(['nodes', 'volumes', 'pods'] as const)(
  'no edit goes dormant when one of the %s is renamed',
  (list) => {
    const early = analyseScenario(shop()).events.filter(({ atMs, repeat }) => atMs < 30_000 && !repeat);
    const before = analyseScenario(shop({ edits: early.map(({ id }) => ({ event: id, shift: '1ms' })) }));
    const after = analyseScenario(withName(before, first(list), 'zeta'));
    expect(after.scenario.edits.filter(({ event }) => event.includes('zeta')).length).toBeGreaterThan(1);
    expect(after.edits.map(({ status }) => status)).toEqual(before.edits.map(({ status }) => status));
  },
);

test('a dormant edit follows too, as does the event that a hold waits for', () => {
  const edits = [{ event: 'ec2/DeleteVolume/data#7', after: 'ec2/DetachVolume/data#9' }];
  expect(withName(analyseScenario(shop({ edits })), first('volumes'), 'logs').edits).toMatchObject([
    { event: 'ec2/DeleteVolume/logs#7', after: 'ec2/DetachVolume/logs#9' },
  ]);
});

test('a name that is taken or empty is refused', () => {
  const analysis = analyseScenario(shop());
  expect(() => withName(analysis, first('nodes'), 'b')).toThrow('already named');
  expect(() => withName(analysis, first('nodes'), '')).toThrow('nodes[0].name');
});

const twoLives = () =>
  analyseScenario(
    shop({
      pods: [{ name: 'web', node: 'a', volumes: ['data'] }],
      actions: [
        { at: '5s', do: 'delete-pod', pod: 'web' },
        { at: '5m', do: 'create-pod', pod: 'web', volumes: ['data'], node: 'a' },
        { at: '9m', do: 'delete-pod', pod: 'web' },
      ],
      edits: [1, 2].map((count) => ({ event: `kubelet/containers-stopped/web/a#${count}`, shift: '1s' })),
    }),
  );

test('a pod that is later created again takes its deletes and its next life with it', () => {
  expect(withName(twoLives(), first('pods'), 'api')).toMatchObject({
    actions: [{ pod: 'api' }, { pod: 'api' }, { pod: 'api' }],
    edits: [1, 2].map((count) => ({ event: `kubelet/containers-stopped/api/a#${count}` })),
  });
});

test('renamed where it is created again, it becomes another pod with its own delete and edits, and can go back', () => {
  const creation = { list: 'actions', index: 1 } as const;
  const parted = withName(twoLives(), creation, 'api');
  expect(parted).toMatchObject({
    pods: [{ name: 'web' }],
    actions: [{ pod: 'web' }, { pod: 'api' }, { pod: 'api' }],
    edits: ['web', 'api'].map((pod) => ({ event: `kubelet/containers-stopped/${pod}/a#1` })),
  });
  expect(withName(analyseScenario(parted), creation, 'web')).toEqual(twoLives().scenario);
});
