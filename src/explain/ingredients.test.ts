import { expect, test } from 'vitest';
import { judge } from '../judge/judge.ts';
import { deletePod, onNode, scenarioWith } from '../judge/play.test-support.ts';
import { libraryEntry } from '../library/index.ts';
import { neededEvents } from './ingredients.ts';

function needsOf(run, finding) {
  const needs = [...neededEvents(run, finding, Infinity)];
  return Object.fromEntries(needs.map(([index, need]) => [run.trace.events[index].id, need]));
}

function needsOfKind(scenario, kind) {
  const run = judge(scenario);
  const finding = run.findings.find((each) => each.kind === kind);
  return needsOf(run, finding);
}

test('an action that only changes which replacement waits, and where, is not needed', () => {
  const run = judge(
    scenarioWith({
      profile: 'csi-2026',
      nodes: ['node-a', 'node-b', 'node-c'].map((name) => ({ name })),
      pods: [{ name: 'web', node: 'node-a', volumes: ['data'], owner: 'deployment' }],
      actions: [onNode('1s', 'cordon', 'node-b'), onNode('10s', 'drain'), onNode('13s', 'drain', 'node-b')],
      faults: [{ kind: 'slow-mount', takes: '10m', from: '0s' }],
    }),
  );
  const delay = run.findings.find(({ kind }) => kind === 'pod-delayed');
  const needed = Object.keys(needsOf(run, delay));
  expect(needed).toContain('user/drain/node-a#1');
  expect(needed).not.toContain('user/cordon/node-b#1');
});

test('an action is not needed just because an edit counts its likes', () => {
  const run = judge(
    scenarioWith({
      profile: 'csi-2026',
      pods: [{ name: 'db', node: 'node-a', volumes: ['data'], owner: 'statefulset' }],
      actions: [
        onNode('5s', 'stop-kubelet'),
        onNode('8s', 'start-kubelet'),
        { at: '30s', do: 'delete-pod', pod: 'db' },
        onNode('60s', 'stop-kubelet'),
      ],
      edits: [{ event: 'user/stop-kubelet/node-a#2', shift: '-35s' }],
    }),
  );
  expect(run.verdict).toBe('stuck');
  for (const finding of run.findings) {
    const needed = Object.keys(needsOf(run, finding));
    expect(needed).toContain('user/stop-kubelet/node-a#2');
    expect(needed).not.toContain('user/stop-kubelet/node-a#1');
  }
});

test('what ends an outage is not needed for it', () => {
  const run = judge(
    scenarioWith({
      profile: 'csi-2026',
      pods: [{ name: 'web', node: 'node-a', volumes: ['data'], owner: 'deployment' }],
      actions: [onNode('10s', 'stop-instance'), onNode('10m', 'taint-out-of-service')],
    }),
  );
  expect(run.findings.map(({ kind }) => kind)).toContain('pod-down');
  for (const finding of run.findings) {
    const needed = Object.keys(needsOf(run, finding));
    expect(needed, finding.kind).toEqual(['user/stop-instance/node-a#1']);
  }
});

test('an action is not needed if the finding is there without it, and for good', () => {
  const scenario = { ...libraryEntry('delete-before-detach').scenario, profile: 'openshift-3.9' };
  const failure = ({ findings }) => findings.find(({ kind }) => kind === 'pv-failed');
  const actions = scenario.actions.filter((action) => action.do !== 'delete-pod');
  expect(failure(judge({ ...scenario, actions })).untilMs).toBeNull();

  const run = judge(scenario);
  const needed = Object.keys(needsOf(run, failure(run)));
  expect(needed).toEqual(['user/delete-claim/data#1']);
});

test('an action without which the finding still arises, and ends, only makes it last', () => {
  const forced = { at: '20s', do: 'aws-detach', volume: 'data', force: true };
  const actions = [onNode('5s', 'partition-node'), forced, deletePod('30s')];
  const scenario = (some) => scenarioWith({ profile: 'csi-2026', actions: some });
  const harm = (some) => judge(scenario(some)).findings.find(({ kind }) => kind === 'detach-while-mounted');
  expect(harm(actions).untilMs).toBeNull();
  expect(harm(actions.slice(1))).toMatchObject({ fromMs: harm(actions).fromMs, untilMs: expect.any(Number) });

  expect(needsOfKind(scenario(actions), 'detach-while-mounted')).toEqual({
    'user/partition-node/node-a#1': 'step-to-last',
    'user/aws-detach/data#1': 'step',
  });
});

test.each([
  ['zone-without-node', 'pod-down', 'user/add-node/node-c#1'],
  ['volume-in-use', 'pod-stuck', 'user/delete-pod/web-0#1'],
])('in %s, it is the move of an action that is needed, and not the action', (name, kind, id) => {
  expect(needsOfKind(libraryEntry(name).scenario, kind)[id]).toBe('edit');
});

test('an action is not needed for a wait that would be endless without it', () => {
  const { scenario } = libraryEntry('sync-eats-quota');
  const actions = scenario.actions.filter((action) => action.do !== 'delete-pod');
  expect(judge({ ...scenario, actions }).findings).toContainEqual(
    expect.objectContaining({ kind: 'pod-stuck', pod: 'web-1' }),
  );

  const needs = needsOfKind(scenario, 'pod-delayed');
  expect(needs['user/create-pod/web-1#1']).toBe('step');
  expect(needs).not.toHaveProperty(['user/delete-pod/web-0#1']);
});

test('an action is not needed for a pod that never starts if without it the pod is given up unstarted', () => {
  const { scenario } = libraryEntry('reused-device-name');
  const actions = scenario.actions.filter((action) => action.do !== 'start-kubelet');
  expect(judge({ ...scenario, actions }).findings.map(({ sentence }) => sentence)).toContainEqual(
    expect.stringMatching(/^web-1 does not run .* until it is marked for deletion/),
  );

  const needs = needsOfKind(scenario, 'pod-stuck');
  expect(needs['user/create-pod/web-1#1']).toBe('step');
  expect(needs).not.toHaveProperty(['user/start-kubelet/node-a#1']);
});
