import { describe, expect, test } from 'vitest';
import { createPod, deletePod, inspect, onNode, play, WEB_0 } from '../../judge/play.test-support.ts';
import { libraryEntry } from '../../library/index.ts';

const stale = libraryEntry('stale-device-path').scenario;

test('a first mount waits for a status update and then for its next backoff slot', () => {
  const run = play({ pods: [], actions: [createPod('1s', 'node-a')] });
  const tries = run.notes('kubelet-started').filter(({ operation }) => operation === 'verify');
  expect(tries.map(({ atMs }) => atMs)).toEqual([1100, 1700, 2800, 4900, 9000, 17_100]);
  expect(run.times('kubelet/device-found')).toEqual([18_200]);
});

test('FailedMount recurs every two minutes plus 10 to 15 s', () => {
  const times = play({ profile: 'openshift-3.3', actions: [createPod('1s', 'node-b')] }).times(
    'kubelet/mount-timeout',
  );
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  expect(gaps.length).toBeGreaterThan(1);
  expect(gaps.filter((gap) => gap < 130_000 || gap > 135_000)).toEqual([]);
});

test('a pod that comes between the device unmount and the next pass can find a blank path (kubernetes#67342)', () => {
  const fields = {
    switches: { 'keep-device-path': false },
    actions: [deletePod('1s'), createPod('1s', 'node-a')],
    edits: [
      { event: 'kubelet/pod-update/web-1/node-a/added#1', after: 'kubelet/unmount-device/data/node-a#1' },
    ],
  };
  expect(play(fields).kinds).toEqual(['pod-stuck', 'stale-device-path']);
  expect(play({ ...fields, switches: { 'keep-device-path': true } }).verdict).toBe('healthy');
});

describe('a stale path', () => {
  const withAction = (action) => inspect({ ...stale, actions: [...stale.actions, action] });

  test('is harmless on Nitro', () => {
    const run = inspect({ ...stale, nodes: [{ ...stale.nodes[0], hypervisor: 'nitro' }] });
    expect([run.verdict, run.kinds]).toEqual(['healed', ['ghost-attachment']]);
  });

  test('is cured by a kubelet restart', () => {
    const restart = [
      { atMs: 300_000, do: 'stop-kubelet', node: 'node-a' },
      { atMs: 301_000, do: 'start-kubelet', node: 'node-a' },
    ];
    expect(inspect({ ...stale, actions: [...stale.actions, ...restart] }).verdict).toBe('healed');
  });

  test('mounts whichever disk gets that name next', () => {
    const run = inspect({
      ...stale,
      switches: { 'lru-device-names': false, 'sequential-device-names': false },
      volumes: [...stale.volumes, { name: 'logs', reclaimPolicy: 'Delete' }],
      actions: [
        ...stale.actions,
        { atMs: 30_000, do: 'create-pod', pod: 'other', node: 'node-a', volumes: ['logs'] },
      ],
    });
    expect(run.verdict).toBe('unsafe');
    expect(run.findings.find(({ kind }) => kind === 'wrong-volume-mounted')).toMatchObject({
      pod: 'web-1',
      volume: 'data',
    });
  });

  test('is no longer a finding once its pod is deleted', () => {
    expect(withAction({ atMs: 100_000, do: 'delete-pod', pod: 'web-1', force: false }).verdict).toBe(
      'healed',
    );
  });
});

describe('a pod deleted while the kubelet is down', () => {
  const restart = (profile, switches = {}) =>
    play({
      profile,
      switches,
      actions: [
        onNode('1s', 'stop-kubelet'),
        deletePod('2s', 'web-0', { force: true }),
        onNode('5s', 'start-kubelet'),
      ],
    });

  test('is never unmounted in 1.3, so the controller detaches a mounted disk', () => {
    expect(restart('openshift-3.3').kinds).toEqual(['attachment-stuck', 'detach-while-mounted']);
  });

  test('is unmounted only after three minutes in 1.4, when volumesInUse has long been blanked', () => {
    const run = restart('openshift-3.4', { 'reconstruct-full-volume-id': true });
    expect([run.times('kubelet/unmount-device'), run.verdict]).toEqual([[185_400], 'unsafe']);
  });

  test.each(['openshift-3.5', 'k8s-1.22'])('is unmounted before the detach on %s', (profile) => {
    const run = restart(profile);
    expect([run.verdict, run.frames().at(-1).cloud.state]).toEqual(['healthy', 'available']);
  });
});

describe('faults in the guest', () => {
  test('a held device makes the detach busy until it is let go', () => {
    const run = play({
      actions: [deletePod('1s')],
      faults: [{ kind: 'device-held', from: '0s', until: '1m' }],
    });
    expect(run.findings).toMatchObject([{ kind: 'attachment-stuck', untilMs: 60_000 }]);
  });

  test('late udev delays the mount', () => {
    const run = play({
      pods: [],
      actions: [createPod('1s', 'node-a')],
      faults: [{ kind: 'udev-lag', lag: '40s', from: '0s' }],
    });
    expect(run.times('kubelet/device-found')).toEqual([45_200]);
  });

  test('one failed unmount is retried', () => {
    const run = play({
      actions: [deletePod('1s')],
      edits: [{ event: 'kubelet/unmount/data/node-a#1', fault: { kind: 'unmount-fails' } }],
    });
    expect([run.times('kubelet/unmount/').length, run.verdict]).toEqual([2, 'healthy']);
  });
});

test('a replacement of a replacement counts on, and each goes to another node', () => {
  const run = play({
    pods: [{ ...WEB_0, owner: 'deployment' }],
    actions: [deletePod('1s'), deletePod('3m', 'web-0-r1')],
  });
  const homes = [...run.history.pods.values()].map(
    (changes) => `${changes.at(-1).view.pod} ${changes.at(-1).view.node}`,
  );
  expect(homes).toEqual(['web-0 node-a', 'web-0-r1 node-b', 'web-0-r2 node-a']);
});
