import { describe, expect, test } from 'vitest';
import { readScenario } from './read.ts';
import { refusalOf, SAMPLE } from './sample.test-support.ts';

const refusalWith = (changes: object) => refusalOf(() => readScenario({ ...SAMPLE, ...changes }));
const acting = (...commands: object[]) => ({ actions: commands.map((each) => ({ at: '1s', ...each })) });
const named = (count: number) => Array.from({ length: count }, (_, index) => ({ name: `n${index}` }));
const web = SAMPLE.pods[0];

test('fills in the defaults', () => {
  const document = { version: 1, profile: 'k8s-1.22', nodes: [{ name: 'a' }], volumes: [{ name: 'v' }] };
  expect(readScenario(document)).toStrictEqual({
    version: 1,
    profile: 'k8s-1.22',
    switches: {},
    seed: 1,
    timings: {},
    nodes: [{ name: 'a', hypervisor: 'xen', mountedDetach: 'stays-busy' }],
    volumes: [{ name: 'v', reclaimPolicy: 'Delete' }],
    workloads: [],
    pods: [],
    actions: [],
    faults: [],
    edits: [],
  });
});

test('reads durations as milliseconds', () => {
  expect(readScenario(SAMPLE)).toMatchObject({
    timings: { attach: 90_000 },
    actions: [{ atMs: 5000 }],
    faults: [{ fromMs: 0, untilMs: 180_000 }],
    edits: [{ shiftMs: -250, enabled: true }],
  });
});

test('reads fields and keywords in any letter case, and empty fields as absent', () => {
  const { profile: _, ...rest } = SAMPLE;
  const loose = {
    ...rest,
    PROFILE: 'OpenShift-3.9',
    seed: null,
    nodes: [{ name: 'node-a', zone: '' }, { name: 'node-b' }],
    switches: { 'Detach-Propagates-Errors': 'off' },
    volumes: [{ Name: 'data', reclaimpolicy: 'retain' }],
    actions: [{ at: '5 s', Do: 'DELETE-POD', pod: 'web-0', force: 'Yes' }],
  };
  expect(readScenario(loose)).toStrictEqual(readScenario(SAMPLE));
});

test('lets actions name added nodes, created pods and replacements', () => {
  const changes = acting(
    { do: 'stop-kubelet', node: '__proto__' },
    { do: 'add-node', name: '__proto__' },
    { do: 'create-pod', pod: '<script>', volumes: ['data'], owner: 'deployment' },
    { do: 'delete-pod', pod: '<script>-r12' },
    { do: 'delete-pod', pod: 'web-0' },
    { do: 'create-pod', pod: 'web-0', volumes: ['data'] },
  );
  expect(readScenario({ ...SAMPLE, ...changes }).actions[1]).toStrictEqual({
    atMs: 1000,
    do: 'add-node',
    node: '__proto__',
    hypervisor: 'xen',
    mountedDetach: 'stays-busy',
  });
});

test('lets an event have one timing edit, one fault and any number of disabled edits', () => {
  const edits = [
    { event: 'e', shift: '1s' },
    { event: 'e', fault: { kind: 'throttle' } },
    { event: 'e', after: 'f', enabled: false },
  ];
  expect(readScenario({ ...SAMPLE, edits }).edits).toHaveLength(3);
});

describe('refusals', () => {
  test('carry the path and the reason as data', () => {
    expect(refusalWith({ switches: { 'populator-adds-pods': true } })).toMatchObject({
      path: ['switches', 'populator-adds-pods'],
      reason: 'not-modelled',
    });
    expect(refusalWith({ version: 2, clusters: [] }).reason).toBe('too-new');
  });

  test.each([null, 'text', [SAMPLE], 7])('of %j say what a scenario is', (document) => {
    expect(refusalOf(() => readScenario(document)).message).toMatch(/^A scenario has the fields/);
  });

  test('name the field and the cause', async () => {
    const cases = [
      { version: undefined },
      { version: 0 },
      { version: 2 },
      { profile: 'openshfit-3.9' },
      { profile: 'csi-2022' },
      { profile: 3.9 },
      { action: [] },
      { ['__proto__']: {} },
      { Title: 'Twice' },
      { switches: { 'uncertain-atach': true } },
      { switches: { 'populator-adds-pods': true } },
      { switches: { 'uncertain-attach': 'maybe' } },
      { switches: ['uncertain-attach'] },
      { seed: 1.5 },
      { timings: { atach: '1s' } },
      { timings: { attach: 3 } },
      { timings: { attach: 'soon' } },
      { timings: { syncPeriod: '10ms' } },
      { nodes: [] },
      { nodes: 'node-a' },
      { nodes: ['node-a'] },
      { nodes: [{ name: '' }] },
      { nodes: [{ name: 'a\u001B[2J' }] },
      { nodes: [{ name: 'a'.repeat(254) }] },
      { nodes: [{ name: 'node-a', hypervisor: 'firecracker' }] },
      { nodes: [{ name: 'node-a' }, { name: 'node-a' }] },
      { nodes: [{ name: 'node-a', attachLimit: 0 }] },
      { volumes: [{ name: 'data', zone: 'us-east-1b' }] },
      { pods: [{ ...web, node: 'Node-A' }] },
      { pods: [{ ...web, volumes: ['data', 'data'] }] },
      { pods: [web, { ...web, name: 'web-1', node: 'node-b' }] },
      { pods: [{ ...web, node: 'node-c' }], ...acting({ do: 'add-node', node: 'node-c' }) },
      acting({}),
      acting({ do: 'delete-pods', pod: 'web-0' }),
      acting({ do: 'delete-volume-attachment' }),
      acting({ do: 'delete-pod' }),
      acting({ do: 'delete-pod', pod: 'web-1' }),
      acting({ do: 'delete-pod', pod: 'web-0-r1' }),
      acting({ do: 'delete-pod', pod: 'web-0', at: '-1s' }),
      acting({ do: 'create-pod', pod: 'web-0', volumes: [] }),
      acting({ do: 'delete-claim', volume: 'constructor' }),
      acting({ do: 'stop-controller', node: 'node-a' }),
      acting({ do: 'add-node' }),
      acting({ do: 'add-node', node: 'node-c', name: 'node-d' }),
      acting({ do: 'add-node', node: 'node-b' }),
      { faults: [{ kind: 'node-plugin-up', from: '0s' }] },
      { faults: [{ kind: 'throttle', from: '1m', until: '60s' }] },
      { faults: [{ kind: 'throttle', from: '0s', node: 'node-c' }] },
      { faults: [{ kind: 'stale-read', from: '0s', call: 'AttachVolume', lag: '1s' }] },
      { edits: [{ event: 'e' }] },
      { edits: [{ event: 'e', shift: '1s', after: 'f' }] },
      { edits: [SAMPLE.edits[0], { event: SAMPLE.edits[0]?.event, after: 'f' }] },
      { nodes: named(20), ...acting({ do: 'add-node', node: 'one-more' }) },
      { volumes: named(201) },
      { pods: named(401).map((pod) => ({ ...web, ...pod })) },
      { actions: Array.from({ length: 999 }, () => ({ at: '1s', do: 'stop-controller' })) },
      acting({ do: 'stop-controller', at: '721h' }),
      { title: 'a'.repeat(1_000_001) },
    ];
    const messages = cases.map((changes) => `${refusalWith(changes).message}\n`).join('');
    await expect(messages).toMatchFileSnapshot('read.refusals.txt');
  });
});

test.each([
  ['eks-1.31', 'us-east-1a'],
  ['cinder-csi-2026', 'nova'],
])('on %s, lets a node with no zone start with a volume in %s, the default zone', (profile, zone) => {
  const { nodes, pods } = SAMPLE;
  const document = { version: 1, profile, nodes, volumes: [{ name: 'data', zone }], pods };
  expect(readScenario(document).pods).toEqual(pods);
});
