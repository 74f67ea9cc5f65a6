import { describe, expect, test } from 'vitest';
import {
  awsState,
  createPod,
  deletePod,
  onNode,
  onVolume,
  play,
  WEB_0,
} from '../../judge/play.test-support.ts';
import { LIBRARY_PROFILES } from '../../versions/presets.ts';

const gapsBetween = (times) => times.slice(1).map((time, index) => time - times[index]);
const OWNED = [{ ...WEB_0, owner: 'deployment' }];

describe.each(LIBRARY_PROFILES)('on %s, nothing is found in', (profile) => {
  test.each([
    ['an attach', { pods: [], actions: [createPod('1s', 'node-a')] }],
    ['a move', { actions: [deletePod('1s'), createPod('1s', 'node-b')] }],
    ['a move by an owner', { pods: OWNED, actions: [deletePod('7s')] }],
    ['a StatefulSet move', { pods: [{ ...WEB_0, owner: 'statefulset' }], actions: [deletePod('7s')] }],
    ['a second pod on the node', { actions: [createPod('1s', 'node-a'), deletePod('20s')] }],
    [
      'a pod on an added node',
      { pods: [], actions: [onNode('1s', 'add-node', 'node-c'), createPod('0s', 'node-c')] },
    ],
  ])('%s', (_, fields) => {
    const run = play({ profile, ...fields });
    expect(run.findings).toEqual([]);
    expect(run.frames().at(-1).pods).toMatchObject([{ running: true, phase: 'active' }]);
  });

  test('a detach and then a delete', () => {
    const run = play({ profile, actions: [deletePod('1s'), onVolume('1m', 'delete-claim')] });
    expect([run.findings, run.sequence(awsState)]).toEqual([
      [],
      ['attached', 'detaching', 'available', 'deleting', 'deleted'],
    ]);
  });
});

describe('constants', () => {
  test.each([
    ['openshift-3.4', 120],
    ['openshift-3.9', 122],
  ])('on %s, backoff doubles from 500 ms to %d s', (profile, cap) => {
    const run = play({
      profile,
      pods: [],
      volumes: [{ name: 'data', zone: 'elsewhere' }],
      actions: [createPod('1s', 'node-a')],
    });
    const starts = run.notes('attach-started').slice(1);
    const waits = starts.map(
      ({ atMs }, index) => Math.floor((atMs - run.notes('attach-failed')[index].atMs) / 500) / 2,
    );
    expect(waits.slice(0, 10)).toEqual([0.5, 1, 2, 4, 8, 16, 32, 64, cap, cap]);
  });

  test.each([
    ['openshift-3.3', [1000, 1000, 1000], 61],
    ['openshift-3.4', [10_000, 10_000, 10_000], 181],
    ['openshift-3.9', [10_000, 12_000, 14_400], 21],
    ['openshift-4.1', [1000, 1800, 3240], 13],
    ['k8s-1.22', [2000, 4000, 8000], 11],
  ])('on %s, polls are %j ms apart and end after %d', (profile, pauses, polls) => {
    const run = play({
      profile,
      pods: [],
      actions: [createPod('1s', 'node-a')],
      faults: [{ kind: 'slow-cloud', operation: 'attach', takes: '40m', from: '0s' }],
    });
    const [timeout] = run.notes('attach-failed');
    const times = run.times('ec2/DescribeVolumes/data/attach-poll').filter((time) => time < timeout.atMs);
    expect(gapsBetween(times).slice(0, 3)).toEqual(pauses.map((pause) => pause + 150));
    expect([timeout.error, times.length]).toEqual(['poll-timeout', polls]);
  });

  test('a half-hour poll that ends well is slow, not stuck', () => {
    const run = play({
      profile: 'openshift-3.4',
      actions: [deletePod('1s'), createPod('1s', 'node-b')],
      faults: [{ kind: 'slow-cloud', operation: 'detach', takes: '31m', from: '0s' }],
    });
    expect([run.verdict, run.kinds]).toEqual(['healed', expect.arrayContaining(['pod-delayed'])]);
  });
});

describe('the handshake', () => {
  test.each([
    ['openshift-3.3', true],
    ['openshift-3.4', false],
  ])('on %s, the status entry goes while still in use: %s', (profile, early) => {
    const frames = play({ profile, actions: [deletePod('1s')] }).frames();
    expect(frames.some(({ nodes: [node] }) => node.published === null && node.inUse)).toBe(early);
  });

  test('the live read stops a detach that the cached Node allowed', () => {
    const run = play({
      actions: [deletePod('1s'), createPod('12s', 'node-a')],
      edits: [
        { event: 'controller/node-update/node-a/in-use#1', shift: '15s' },
        { event: 'controller/node-update/node-a/in-use#2', shift: '20s' },
        { event: 'controller/pod-update/web-1/added#1', shift: '1m' },
      ],
    });
    expect(run.notes('detach-failed')[0].error).toBe('still-in-use');
    expect(run.sequence(awsState)).toEqual(['attached']);
  });

  test('up to 1.8, a pod too short-lived to be reported costs six minutes', () => {
    const detachAt = (profile) =>
      play({ profile, pods: [], actions: [createPod('1s', 'node-a'), deletePod('3s', 'web-1')] }).notes(
        'detach-started',
      )[0].atMs;
    expect(detachAt('openshift-3.5')).toBeGreaterThan(360_000);
    expect(detachAt('openshift-3.9')).toBeLessThan(30_000);
  });

  test('a failed detach loses the status entry for a returning pod, until 1.23 (kubernetes#104526)', () => {
    const fields = {
      actions: [deletePod('1s'), createPod('10.9s', 'node-a')],
      edits: [
        { event: 'ec2/DetachVolume/data/detach#1', fault: { kind: 'throttle' } },
        { event: 'user/create-pod/web-1#1', after: 'controller/reconcile/data/withdraw#1' },
      ],
    };
    expect(play(fields).kinds).toEqual(['pod-stuck']);
    const fixed = play({
      ...fields,
      switches: { 'keep-report-in-detach-backoff': true },
      edits: [
        fields.edits[0],
        { ...fields.edits[1], after: 'controller/DetachVolume-reply/data/detach-retry#3' },
      ],
    });
    expect([fixed.verdict, fixed.notes('detach-failed').length]).toEqual(['healthy', 1]);
  });

  test('the Multi-Attach guard holds the attach back and warns once', () => {
    const run = play({ actions: [createPod('1s', 'node-b'), deletePod('30s')] });
    expect([run.notes('multi-attach').length, run.notes('attach-failed'), run.verdict]).toEqual([
      1,
      [],
      'healthy',
    ]);
  });
});

describe('attachments behind its back', () => {
  const strayed = {
    pods: [],
    actions: [onVolume('1s', 'aws-attach', { node: 'node-a' }), createPod('10s', 'node-b')],
  };

  test('are never found before 1.9', () => {
    expect(play({ ...strayed, profile: 'openshift-3.5' }).kinds).toEqual([
      'forgotten-attachment',
      'pod-stuck',
      'retry-storm',
    ]);
  });

  // On 1.22 the entry for node-a counts as mounted until that kubelet's next report, which takes minutes.
  test.each([
    ['openshift-3.9', ['forgotten-attachment']],
    ['k8s-1.22', ['forgotten-attachment', 'pod-delayed']],
  ])('are repaired on %s once a pod wants the volume', (profile, kinds) => {
    const run = play({ ...strayed, profile });
    expect([run.verdict, run.kinds]).toEqual(['healed', kinds]);
  });

  test('a restarted 1.3 controller relearns the attachment of a running pod without a new attach', () => {
    const run = play({
      profile: 'openshift-3.3',
      actions: [{ at: '1s', do: 'stop-controller' }, { at: '5s', do: 'start-controller' }, deletePod('1m')],
    });
    expect([run.verdict, run.times('ec2/AttachVolume'), awsState(run.frames().at(-1))]).toEqual([
      'healthy',
      [],
      'available',
    ]);
  });

  test('a stale DescribeInstances skips the attach, so the poll runs out before 1.20 (kubernetes#77389)', () => {
    const fields = {
      actions: [deletePod('1s'), createPod('11s', 'node-a')],
      edits: [{ event: 'ec2/DescribeInstances/data/lookup#1', fault: { kind: 'stale-read', lag: '10s' } }],
    };
    expect(play(fields).notes('attach-failed')[0].error).toBe('poll-timeout');
    const later = play({ ...fields, profile: 'k8s-1.22' });
    expect([later.notes('attach-failed')[0].error, later.verdict]).toEqual(['already-listed', 'healthy']);
  });
});

describe('a lost node', () => {
  const lost = (profile, ...more) =>
    play({ profile, pods: OWNED, actions: [onNode('5s', 'stop-kubelet'), ...more] });

  test('turns NotReady after 40 s, and is evicted after 5 min, or 300 s later by taint', () => {
    expect(lost('openshift-3.9').times('api/node-not-ready')).toEqual([45_005]);
    expect(lost('openshift-3.9').times('api/delete-pod/web-0/evict')).toEqual([305_005]);
    expect(lost('openshift-4.1').times('api/delete-pod/web-0/evict')).toEqual([345_030]);
  });

  test('from 1.5 keeps its pod, so that no detach is ever tried', () => {
    const run = lost('openshift-4.1');
    expect([run.kinds, run.notes('detach-started'), run.notes('multi-attach').length]).toEqual([
      ['pod-not-removed', 'pod-stuck'],
      [],
      1,
    ]);
  });

  test('gives up its mounted volume six minutes after a force-delete', () => {
    const run = lost('openshift-4.1', deletePod('10m', 'web-0', { force: true }));
    expect(run.notes('detach-started')[0]).toMatchObject({ forced: true, atMs: 960_210 });
    expect(run.verdict).toBe('unsafe');
  });

  test('recovers when its kubelet returns', () => {
    expect(lost('openshift-4.1', onNode('10m', 'start-kubelet')).kinds).toEqual(['pod-delayed']);
  });

  test('with a stopped instance is deleted up to 1.11, and before 1.9 its detach is a false success', () => {
    const stopped = (profile) => play({ profile, pods: OWNED, actions: [onNode('5s', 'stop-instance')] });
    expect(stopped('openshift-3.4').notes('detach-succeeded')[0].skipped).toBe('instance-not-found');
    expect(stopped('openshift-3.4').kinds).toContain('forgotten-attachment');
    expect(stopped('openshift-3.9').kinds).toEqual(['pod-delayed']);
    expect(stopped('openshift-4.1').times('api/delete-node')).toEqual([]);
  });

  test('with the out-of-service taint gives up its volume without the six minutes', () => {
    const actions = [onNode('5s', 'stop-instance'), onNode('1m', 'taint-out-of-service')];
    const tainted = (on) =>
      play({ profile: 'k8s-1.22', switches: { 'out-of-service-taint': on }, pods: OWNED, actions });
    expect([tainted(true).verdict, tainted(false).verdict]).toEqual(['healthy', 'stuck']);
  });

  test('a healthy node whose unmount fails is force-detached, until 1.25', () => {
    const fields = { actions: [deletePod('1s')], faults: [{ kind: 'unmount-fails', from: '0s' }] };
    expect(play(fields).verdict).toBe('unsafe');
    expect(
      play({ ...fields, switches: { 'force-detach-unhealthy-only': true } }).notes('detach-started'),
    ).toEqual([]);
  });
});

describe('deleting', () => {
  test('a claim that goes before its pod makes the detach wait for the populator', () => {
    const run = play({
      profile: 'openshift-3.3',
      actions: [onVolume('1s', 'delete-claim'), deletePod('2s')],
    });
    expect([run.notes('pod-removal-skipped').length, run.times('controller/populate')]).toEqual([
      1,
      [60_000],
    ]);
  });

  test('the change to Failed sets off a second try at once, and the resync the rest', () => {
    const run = play({
      profile: 'openshift-3.3',
      actions: [deletePod('1s'), onVolume('2s', 'delete-claim')],
    });
    expect(run.times('ec2/DeleteVolume').map((time) => Math.floor(time / 1000))).toEqual([
      2, 2, 15, 30, 45, 60, 75,
    ]);
  });

  test('protection keeps the claim while a pod uses it, across a controller restart', () => {
    const run = play({
      actions: [
        onVolume('1s', 'delete-claim'),
        { at: '5s', do: 'stop-controller' },
        { at: '9s', do: 'start-controller' },
      ],
    });
    expect([run.frames().at(-1).claim, run.verdict]).toEqual(['terminating', 'healthy']);
  });

  test('a disk deleted between two polls of its detach fails that wait, until 1.10 (kubernetes#59756)', () => {
    const fields = { profile: 'openshift-3.5', actions: [deletePod('5s'), onVolume('8s', 'delete-claim')] };
    expect(play(fields).notes('detach-failed')[0].error).toBe('InvalidVolume.NotFound');
    expect(play({ ...fields, switches: { 'detach-missing-volume-ok': true } }).verdict).toBe('healthy');
  });

  test('Retain keeps the disk, and deleting the PV first leaks it', () => {
    const actions = [onVolume('2s', 'delete-claim')];
    expect(
      play({ pods: [], volumes: [{ name: 'data', reclaimPolicy: 'Retain' }], actions })
        .frames()
        .at(-1),
    ).toMatchObject({ phase: 'Released', cloud: { state: 'available' } });
    expect(play({ pods: [], actions: [onVolume('1s', 'delete-pv'), ...actions] }).kinds).toEqual([
      'volume-leaked',
    ]);
  });
});
