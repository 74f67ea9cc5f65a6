import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import { positionAt } from '../judge/history/position.ts';
import { createPod, deletePod, onNode, onVolume, scenarioWith, WEB_0 } from '../judge/play.test-support.ts';
import { libraryEntry } from '../library/index.ts';
import { planAtRest } from './remedies/plan.ts';
import { stateAt } from './state-at.ts';
import { tryRemedy } from './remedies/trial.ts';
import { waitersAt } from './waits/waiting.ts';
import { whyChain } from './why.ts';

const bug = (name) => analyseScenario(libraryEntry(name).scenario);
const made = (fields) => analyseScenario(scenarioWith(fields));
const lostNode = made({ pods: [{ ...WEB_0, owner: 'deployment' }], actions: [onNode('5s', 'stop-kubelet')] });

describe('why', () => {
  const chainOf = (analysis, kind) =>
    whyChain(
      analysis,
      analysis.findings.find((finding) => finding.kind === kind),
    );
  const labels = (analysis, kind) => chainOf(analysis, kind).steps.map(({ event }) => event.label);

  test.each([
    [
      'stale-device-path',
      'pod-stuck',
      [
        'delete web-0',
        'create web-1',
        'DescribeVolumes: stale answer',
        'records it as attached',
        'publishes xvdbl',
        'caches xvdbl',
        'sync finds it missing',
        'attached',
        'FailedMount',
      ],
    ],
    [
      'volume-in-use',
      'pod-stuck',
      [
        'stop controller',
        'delete web-0',
        'start controller',
        'create web-1',
        'AttachVolume: VolumeInUse',
        'FailedMount',
      ],
    ],
    ['delete-before-detach', 'pv-failed', ['delete claim data', 'DeleteVolume: VolumeInUse', 'PV Failed']],
    [
      'throttled-detach',
      'volume-leaked',
      [
        'delete web-0',
        'DescribeVolumes: throttled',
        'takes it for detached',
        'delete claim data',
        'delete fails',
      ],
    ],
    [
      'kubelet-stopped',
      'attachment-stuck',
      [
        'stop kubelet on node-a',
        'web-0 force-deleted',
        'six minutes are up',
        'force detach',
        'DetachVolume',
        'busy',
      ],
    ],
  ])('%s has %s', (name, kind, expected) => {
    const chain = labels(bug(name), kind);
    expect(chain.filter((label) => expected.includes(label))).toEqual(expected);
    expect(chain.length).toBeLessThanOrEqual(10);
  });

  const deniedThen = (actions, faults) =>
    made({
      profile: 'csi-2026',
      pods: [{ ...WEB_0, owner: 'statefulset' }],
      actions: [onNode('1s', 'cordon'), deletePod('5s'), ...actions],
      faults: [{ kind: 'denied', call: 'DetachVolume', from: '0s', until: '5m' }, ...faults],
    });

  test('goes on past the symptom to an action without which the pod would start', () => {
    expect(deniedThen([], []).verdict).toBe('healed');
    const { steps } = chainOf(deniedThen([{ at: '3m', do: 'stop-attacher' }], []), 'pod-stuck');
    expect(steps.at(-1)).toMatchObject({ event: { id: 'user/stop-attacher#1' }, needed: 'step' });
  });

  test('does not take the storm of one call for that of another', () => {
    const analysis = deniedThen([], [{ kind: 'unreachable', from: '4m' }]);
    const storm = analysis.findings.find(({ label }) => label.startsWith('DescribeInstances unanswered'));
    const { steps } = whyChain(analysis, storm);
    expect(steps.find(({ event }) => event.label === 'unreachable begins').needed).toBe('step');
  });

  test('marks where the views first part, and tests which edits are needed', () => {
    const { scenario } = libraryEntry('stale-device-path');
    const harmless = { event: 'kubelet/containers-stopped/web-0/node-a#1', shiftMs: 200, enabled: true };
    const { steps } = chainOf(
      analyseScenario({ ...scenario, edits: [...scenario.edits, harmless] }),
      'pod-stuck',
    );
    expect(steps.filter((step) => step.firstDivergence).map(({ event }) => event.label)).toEqual([
      'records it as attached',
    ]);
    expect(
      steps.filter(({ needed, edits }) => needed && edits.length > 0).map(({ event }) => event.id),
    ).toEqual(scenario.edits.map(({ event }) => event).toReversed());
    expect(steps.map(({ event }) => event.id)).not.toContain(harmless.event);
  });

  test('leaves out what happens to other volumes, and actions that do not matter', () => {
    const analysis = made({
      profile: 'openshift-3.5',
      volumes: [{ name: 'data' }, { name: 'logs' }],
      pods: [],
      actions: [
        onVolume('1s', 'aws-attach', { node: 'node-a' }),
        createPod('2s', 'node-a', 'other', ['logs']),
        createPod('10s', 'node-b'),
      ],
    });
    expect(labels(analysis, 'pod-stuck')).toEqual([
      'attach data by hand',
      'attached · data',
      'create web-1',
      'AttachVolume: VolumeInUse · data',
      'attach fails · data',
      'FailedMount',
    ]);
  });

  test('explains a stuck pod though no view is wrong', () => {
    expect(labels(lostNode, 'pod-stuck')).toEqual([
      'stop kubelet on node-a',
      'web-0 evicted',
      'web-0-r1 to node-b',
      'Multi-Attach error',
      'FailedMount',
    ]);
  });
});

describe('why is it waiting', () => {
  const waitsOf = (analysis, name, atMs) =>
    waitersAt(analysis, positionAt(analysis, atMs, null)).find((each) => each.name === name).waits;

  test('follows the guards down to the one that no timer will release', () => {
    const waits = waitsOf(lostNode, 'web-0-r1', 500_000);
    expect(waits.map(({ guard }) => guard)).toEqual([
      expect.stringContaining('volumesAttached'),
      expect.stringContaining('Multi-Attach guard'),
      'The six-minute timer has not started: web-0 still exists on node-a, as Terminating.',
      expect.stringContaining('The kubelet on node-a is down'),
    ]);
    expect(waits.map(({ endless }) => endless)).toEqual([false, false, true, true]);
  });

  test('names the six-minute timer, also where an unmount will cancel it', () => {
    const [timer, unmount] = waitsOf(made({ actions: [deletePod('1s')] }), 'data', 3500);
    expect(timer.release).toBe('Failing that, the six-minute timer would run out at 6 min 3.1 s, in 6 min.');
    expect(unmount.event.label).toBe('unmounted');
  });

  test('names the backoff that hides a finished attach from the kubelet', () => {
    expect(waitsOf(made({ pods: [], actions: [createPod('1s', 'node-a')] }), 'web-1', 12_000)).toMatchObject([
      { guard: expect.stringContaining('backs off for 8 s'), event: { atMs: 17_100 } },
    ]);
  });

  test('knows that nothing finds a forgotten attachment', () => {
    expect(waitsOf(bug('throttled-detach'), 'data', 700_000).at(-1)).toMatchObject({
      endless: true,
      guard: expect.stringContaining('no record'),
    });
  });

  test('is empty for what waits for nothing', () => {
    expect(
      waitersAt(lostNode, positionAt(lostNode, 0, null)).map(({ status, waits }) => [status, waits]),
    ).toEqual([
      ['Running on node-a', []],
      ['Attached to node-a', []],
    ]);
  });
});

describe('what would clear it', () => {
  function outcomes(analysis) {
    const plan = planAtRest(analysis);
    return Object.fromEntries(plan.remedies.map((remedy) => [remedy.label, tryRemedy(plan, remedy).outcome]));
  }

  test('a stale path goes with the kubelet or the pod, not with the controller', () => {
    expect(outcomes(bug('stale-device-path'))).toMatchObject({
      'Restart the kubelet on node-a': 'heals',
      'Delete web-1, and create it again once that has settled': 'heals',
      'Restart the controller': 'no-help',
      'Stop the instance node-a': 'no-help',
    });
  });

  test('a forgotten attachment needs a detach by hand', () => {
    const healing = Object.entries(outcomes(bug('volume-in-use'))).filter(
      ([, outcome]) => outcome === 'heals',
    );
    expect(healing.map(([label]) => label)).toEqual([
      'Detach data by hand',
      'Detach data by hand, with Force',
    ]);
  });

  test('force-deleting the pod of a live node is unsafe, and so is Force on a mounted disk', () => {
    expect(outcomes(lostNode)).toMatchObject({
      'Start the kubelet on node-a': 'heals',
      'Force-delete web-0': 'unsafe',
    });
    expect(outcomes(bug('kubelet-stopped'))).toMatchObject({
      'Detach data by hand, with Force': 'unsafe',
      'Stop the instance node-a': 'heals',
    });
  });

  test('is not offered when everything ends', () => {
    expect(planAtRest(bug('delete-before-detach'))).toBeNull();
  });
});

test("the state shows EC2's truth beside its last answer, and what the event changed", () => {
  const analysis = bug('stale-device-path');
  const event = analysis.events.find(({ label }) => label === 'records it as attached');
  const rows = stateAt(analysis, 'data', positionAt(analysis, event.atMs, event.id)).flatMap(
    (section) => section.rows,
  );
  const row = (label) => rows.find((each) => each.label === label);
  expect(row('Truth')).toMatchObject({ value: 'available', was: null });
  expect(row('Last DescribeVolumes').value).toBe(
    'data is detaching from node-a at /dev/xvdbl (stale, at 17.6 s)',
  );
  expect(row('ASOW, node-a')).toMatchObject({
    value: 'attached at /dev/xvdbl; mounted by node',
    was: 'no entry',
  });
  expect(row('Operation slot')).toMatchObject({
    value: 'attach (node-a) failed; backs off 500 ms',
    was: 'running attach (node-a)',
  });
});
