import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import {
  createPod,
  deletePod,
  onNode,
  onVolume,
  scenarioWith,
  WEB_0,
} from '../../judge/play.test-support.ts';
import { longestOutage } from '../../judge/downtime/downtime.ts';
import { lengthMs } from '../../judge/history/stretches.ts';
import { judge } from '../../judge/judge.ts';
import { libraryEntry } from '../../library/index.ts';
import { formatSpan } from '../../scenario/text.ts';
import { planAt, planAtRest, usualMomentOf } from './plan.ts';
import { byMerit, isGain, lastMomentOf, MOMENT_STEP_MS, tryRemedy } from './trial.ts';
import { outlookOf } from './words.ts';
import { waitersAt } from '../waits/waiting.ts';
import { whyChain } from '../why.ts';

function outcomes(fields, part = 'outcome') {
  const analysis = analyseScenario(scenarioWith({ profile: 'k8s-1.22', ...fields }));
  const plan = planAtRest(analysis);
  return Object.fromEntries(plan.remedies.map((remedy) => [remedy.label, tryRemedy(plan, remedy)[part]]));
}

test('losing the waiting pod is no cure, though the old one still has the volume', () => {
  expect(outcomes({ actions: [createPod('20s', 'node-b')] })).toMatchObject({
    'Stop the instance node-b': 'no-help',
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
  const { steps } = whyChain(analysis, planAtRest(analysis).wait);
  expect(steps.slice(0, 2).map(({ event }) => event.label)).toEqual(['stop node-a', 'taint node-a']);
});

test('a remedy that cures one pod of two says what is left', () => {
  const two = {
    volumes: noRoom.volumes,
    pods: [OWNED, { name: 'db-0', node: 'node-a', volumes: ['logs'], owner: 'statefulset' }],
    actions: [onNode('10s', 'stop-instance')],
  };
  expect([outcomes(two), outcomes(two, 'left')].map((each) => each['Force-delete web-0'])).toEqual([
    'helps',
    'db-0 stays Terminating',
  ]);
});

test('all is clear only when the detach that was left undone is over', () => {
  const actions = [{ at: '5s', do: 'stop-controller' }, deletePod('10s')];
  const { run } = analyseScenario(scenarioWith({ profile: 'csi-2026', actions }));
  const plan = planAt(run, 120_000);
  const { scenario, endMs } = tryRemedy(
    plan,
    plan.remedies.find(({ label }) => label === 'Start the controller'),
  );
  const detached = analyseScenario(scenario).event('ec2/detach-done/data/node-a#1');
  expect(endMs - detached.atMs).toBeGreaterThanOrEqual(0);
  expect(endMs - plan.atMs).toBeLessThan(60_000);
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

describe('a wait that ends by itself', () => {
  const planOf = (name, atMs) => planAt(judge(libraryEntry(name).scenario), atMs);
  const ranked = (plan) =>
    plan.remedies
      .map((remedy) => ({ remedy, label: remedy.label, ...tryRemedy(plan, remedy) }))
      .toSorted(byMerit);
  const downMs = (run) => lengthMs(longestOutage(run));

  test('has remedies at the playhead, and each saves what its run shows', () => {
    const plan = planOf('shutdown-without-drain', 120_000);
    const [best, ...others] = ranked(plan);
    expect(best).toMatchObject({ label: 'Taint node-a out of service', outcome: 'heals', harms: [] });
    expect(best.savedMs).toBeGreaterThan(200_000);
    expect(outlookOf(plan)).toBe(
      `At 2 min, the wait of db-0 ends in ${formatSpan(longestOutage(plan.run).untilMs - 120_000)} if you do nothing.`,
    );
    for (const { scenario, savedMs, label } of [best, ...others])
      expect(downMs(plan.run) - downMs(judge(scenario)), label).toBe(savedMs);
    expect(others.filter(isGain).every(({ savedMs }) => savedMs <= best.savedMs)).toBe(true);
  });

  test('each helps at its last moment, and not five seconds later', () => {
    for (const plan of [planOf('shutdown-without-drain', 120_000), planOf('terminated-after-drain', 130_000)])
      for (const { remedy } of ranked(plan).filter(isGain)) {
        const lastMs = lastMomentOf(plan, remedy, plan.endMs);
        const helps = [lastMs, lastMs + MOMENT_STEP_MS].map((atMs) =>
          isGain(tryRemedy({ ...plan, atMs }, remedy)),
        );
        expect(helps, remedy.label).toEqual([true, false]);
      }
  });

  test('may have none, and deleting the pod of a slow mount costs a second one', () => {
    const trials = ranked(planOf('slow-fsgroup', 100_000));
    expect(trials.filter(isGain)).toEqual([]);
    expect(trials.find(({ label }) => label === 'Delete db-0').savedMs).toBeLessThan(-240_000);
  });

  test('has no plan before it begins or after it ends', () => {
    expect([planOf('slow-fsgroup', 1000), planOf('slow-fsgroup', 900_000)]).toEqual([null, null]);
  });
});

describe('the damage', () => {
  const harmsBy = (label, fields) =>
    Object.entries(outcomes({ profile: 'csi-2026', ...fields }, 'harms'))
      .find(([each]) => each.startsWith(label))[1]
      .map(({ kind }) => kind);
  const denied = (call) => [{ kind: 'denied', call, from: '0s' }];
  const STRIP_VA = 'Remove the finalizer of the VolumeAttachment';

  test('of removing the finalizer of a VolumeAttachment depends on whether EC2 still has the attachment', () => {
    const faults = denied('DetachVolume');
    expect(harmsBy(STRIP_VA, { faults, actions: [deletePod('5s')] })).toEqual(['forgotten']);
    expect(harmsBy(STRIP_VA, { faults, actions: [deletePod('5s'), onVolume('1m', 'aws-detach')] })).toEqual(
      [],
    );
  });

  test('of stopping an instance names the other pod that goes down', () => {
    const fields = {
      volumes: noRoom.volumes,
      pods: [OWNED, { name: 'db-0', node: 'node-b', volumes: ['logs'], owner: 'statefulset' }],
      actions: [createPod('20s', 'node-b')],
    };
    expect(harmsBy('Stop the instance node-b', fields)).toEqual(['downtime']);
  });

  test('of removing the finalizers of a PV is a leaked disk', () => {
    const scenario = scenarioWith({
      profile: 'csi-2026',
      actions: [deletePod('5s'), onVolume('6s', 'delete-pv'), onVolume('7s', 'delete-claim')],
      faults: [{ kind: 'denied', call: 'DeleteVolume', from: '0s', until: '10m' }],
    });
    const plan = planAt(judge(scenario), 200_000);
    const remedy = plan.remedies.find(({ label }) => label.startsWith('Remove the finalizers of the PV'));
    expect(tryRemedy(plan, remedy).harms).toEqual([
      { kind: 'leak', sentence: 'The claim on data is deleted, but its disk never is.' },
    ]);
  });
});

test('a remedy that leaves all well ranks above one that is as quick and leaves another pod down', () => {
  const analysis = analyseScenario(libraryEntry('stuck-volume-stalls-drain').scenario);
  const plan = planAt(analysis.run, usualMomentOf(analysis));
  const ranked = plan.remedies
    .map((remedy) => ({ label: remedy.label, ...tryRemedy(plan, remedy) }))
    .toSorted(byMerit);
  expect(ranked[0]).toMatchObject({ label: expect.stringMatching(/^Cordon node-b/), outcome: 'heals' });
  expect(ranked.find(({ label }) => label === 'Delete db-0')).toMatchObject({ outcome: 'helps' });
});
