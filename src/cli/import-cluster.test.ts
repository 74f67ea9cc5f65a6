import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { decodeLink } from '../scenario/link.ts';
import { volrace } from './execute.test-support.ts';

const sample = (name) => `src/import/cluster/samples/${name}`;
const ALONE_IN_ITS_ZONE = 'ip-10-0-40-9.eu-west-1.compute.internal';
const drain = ['import', sample('eks-healthy.yaml'), '--drain', ALONE_IN_ITS_ZONE];

test('--drain prints the verdict, and a link to the Cluster view with no real name', async () => {
  const { status, stdout } = await volrace(drain);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Your cluster\n {2}3 nodes, 3 pods and 3 EBS volumes/);
  expect(stdout).toContain(`node-c   ${ALONE_IN_ITS_ZONE}`);
  expect(stdout).toContain(`with ${ALONE_IN_ITS_ZONE} drained\n  stuck: app-a-1 never starts`);
  const state = decodeLink(stdout.trim().split('\n').at(-1));
  expect(state).toMatchObject({
    view: 'cluster',
    verdict: 'stuck',
    scenario: { actions: [{ do: 'drain', node: 'node-c' }] },
  });
  expect(JSON.stringify(state)).not.toMatch(/ip-10|orders|eu-west/);
});

test('--drain --json gives a scenario that runs, with real names if they are kept', async () => {
  const { scenario, cluster, volumes } = JSON.parse(
    (await volrace([...drain, '--json', '--keep-names'])).stdout,
  );
  expect(volumes).toHaveLength(3);
  expect(cluster).toEqual({
    scenario,
    nowMs: 0,
    troubled: [],
    differences: [],
    assumed: [expect.stringContaining('control plane'), expect.stringContaining('the CPU, the memory')],
    leftOut: [],
    realNames: [],
  });
  const { stdout } = await volrace(['run', '-'], { input: JSON.stringify(scenario) });
  expect(stdout).toContain('orders-1 never starts');
});

test('a stuck dump gets a link that opens at the moment of the same state', async () => {
  const { stdout } = await volrace(['import', sample('openshift-lost-node.json')]);
  expect(stdout).toContain(
    'Something is wrong or under way with docs/wiki-pages. The run comes to the same state at 6 min.',
  );
  expect(decodeLink(stdout.trim().split('\n').at(-1)).playheadMs).toBe(360_000);
});

test('the dump of a dead node gets its cause, and the scenario that is in its state', async () => {
  const { causes, scenario, cluster } = JSON.parse(
    (await volrace(['import', sample('openshift-lost-node.json'), '--json'])).stdout,
  );
  expect(causes).toMatchObject([{ id: 'node-lost', confidence: 'high' }]);
  expect(scenario).toEqual(cluster.scenario);
});

test('a run that is not in the state of the dump is not the scenario of the answer', async () => {
  const { scenario, cluster } = JSON.parse(
    (await volrace(['import', sample('unschedulable.yaml'), '--json'])).stdout,
  );
  expect(cluster.differences).not.toEqual([]);
  expect(scenario).toBeNull();
});

test.each([
  [sample('manifests.yaml'), 'This cluster has no node "node-z". It has assumed-1, '],
  [sample('README.md'), '--drain needs a dump or manifests with an EBS volume'],
])('--drain of an unknown node in %s is bad input', async (file, reason) => {
  expect(await volrace(['import', file, '--drain', 'node-z'])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
});

test('a replica that runs and is not Ready uses up the budget, so that a drain waits', async () => {
  const dump = parse(readFileSync(sample('eks-healthy.yaml'), 'utf8'));
  const [drained, other] = dump.items.filter(
    ({ kind, metadata }) => kind === 'Pod' && metadata.name.startsWith('orders-'),
  );
  other.status.conditions = [{ type: 'Ready', status: 'False' }];
  const { stdout } = await volrace(['import', '-', '--drain', drained.spec.nodeName], {
    input: JSON.stringify(dump),
  });
  expect(stdout).toContain('Pods that run but are not Ready stay so, and use up the budget of');
  expect(stdout).toMatch(/drained\n {2}stuck: .*disruption budget/);
  const own = await volrace(['import', '-', '--drain', other.spec.nodeName], { input: JSON.stringify(dump) });
  expect(own.stdout).not.toContain('disruption budget protects');
});

test('the dump of an OpenShift cluster gets commands for oc', async () => {
  expect((await volrace(['import', sample('openshift-lost-node.json')])).stdout).toContain(
    'To settle it: oc get node',
  );
});

test.each([[drain], [['import', 'src/import/reports/failed-pv.txt']]])(
  'the link of %j starts with VOLRACE_PUBLIC_URL',
  async (args) => {
    const { stdout } = await volrace(args, { publicUrl: 'https://example.org/volrace/' });
    expect(stdout).toContain('  https://example.org/volrace/#');
  },
);
