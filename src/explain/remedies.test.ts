import { expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import { createPod, deletePod, onNode, onVolume, scenarioWith, WEB_0 } from '../judge/play.test-support.ts';
import { remedyPlan } from './remedies.ts';
import { tryRemedy } from './try-remedy.ts';
import { waitersAt } from './waits/waiting.ts';
import { whyChain } from './why.ts';

function outcomes(fields, part = 'outcome') {
  const analysis = analyseScenario(scenarioWith({ profile: 'k8s-1.22', ...fields }));
  const plan = remedyPlan(analysis);
  return Object.fromEntries(
    plan.remedies.map((remedy) => [remedy.label, tryRemedy(analysis, plan, remedy)[part]]),
  );
}

test('losing the waiting pod is no cure, though the old one still has the volume', () => {
  expect(outcomes({ actions: [createPod('20s', 'node-b')] })).toMatchObject({
    'Stop the instance node-b': 'still-stuck',
    'Delete web-0': 'heals',
  });
});

test('a full node is cured by freeing a slot, in-tree too', () => {
  const full = {
    nodes: [{ name: 'node-a', attachLimit: 1 }],
    volumes: [{ name: 'data' }, { name: 'logs' }],
    actions: [createPod('20s', 'node-a', 'web-1', ['logs'])],
  };
  expect(outcomes(full)).toMatchObject({ 'Delete web-0, to free a slot on node-a': 'heals' });
});

const OWNED = { ...WEB_0, owner: 'deployment' };

test('a pod that runs again on its own machine is cured', () => {
  const alone = { nodes: [{ name: 'node-a' }], otherNodes: 0, pods: [OWNED] };
  expect(outcomes({ ...alone, actions: [onNode('10s', 'stop-instance')] })).toMatchObject({
    'Start the instance node-a': 'heals',
  });
});

const noRoom = {
  profile: 'csi-2026',
  nodes: [{ name: 'node-a' }, { name: 'node-b', attachLimit: 1 }],
  volumes: [{ name: 'data' }, { name: 'logs' }],
  pods: [OWNED, { name: 'other', node: 'node-b', volumes: ['logs'] }],
  actions: [onNode('10s', 'stop-instance'), onNode('2m', 'taint-out-of-service')],
};

test('a slot is also freed for a pod that the scheduler turns away', () => {
  expect(outcomes(noRoom)).toMatchObject({ 'Delete other, to free a slot on node-b': 'heals' });
});

test('the chain begins with what was done to the node that had the volume', () => {
  const analysis = analyseScenario(scenarioWith(noRoom));
  const { steps } = whyChain(analysis, remedyPlan(analysis).target);
  expect(steps.slice(0, 2).map(({ event }) => event.label)).toEqual(['stop node-a', 'taint node-a']);
});

test('a remedy that cures one pod of two says what is left', () => {
  const two = {
    volumes: noRoom.volumes,
    pods: [OWNED, { name: 'db-0', node: 'node-a', volumes: ['logs'], owner: 'statefulset' }],
    actions: [onNode('10s', 'stop-instance')],
  };
  expect(outcomes(two, 'detail')).toMatchObject({
    'Force-delete web-0': 'It clears data, but db-0 stays Terminating.',
  });
});

test('all is clear only when the detach that was left undone is over', () => {
  const actions = [{ at: '5s', do: 'stop-controller' }, deletePod('10s')];
  expect(outcomes({ profile: 'csi-2026', actions }, 'detail')['Start the controller']).toMatch(
    /^All is clear [\d.]+ s later/,
  );
});

test('a volume whose detach hangs under a running pod is waiting', () => {
  const analysis = analyseScenario(scenarioWith({ actions: [onVolume('10s', 'aws-detach')] }));
  expect(waitersAt(analysis, analysis.events.at(-1))[0]).toMatchObject({
    status: 'Being detached from node-a',
    waits: [{ endless: true }],
  });
});

test('the chain of a second outage leaves out the first', () => {
  const actions = [
    onNode('10s', 'stop-instance'),
    onNode('3m', 'start-instance'),
    onNode('10m', 'stop-instance'),
    onNode('30m', 'start-instance'),
  ];
  const analysis = analyseScenario(scenarioWith({ nodes: [{ name: 'node-a' }], otherNodes: 0, actions }));
  const { steps } = whyChain(
    analysis,
    analysis.findings.findLast(({ kind }) => kind === 'pod-down'),
  );
  expect(steps[0].event).toMatchObject({ label: 'stop node-a', atMs: 600_000 });
  expect(steps.map(({ event }) => event.label)).toContain('evictions stop');
});
