// Rules of Kubernetes, the sidecars and the driver that docs/reference/fidelity.md states, each on a scenario that shows it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../judge/analyse.ts';
import {
  createPod,
  deletePod,
  inspect,
  onNode,
  onVolume,
  play,
  scenarioWith,
  WEB_0,
} from '../judge/play.test-support.ts';
import { readScenarioFile } from '../scenario/file.ts';

function ofCase(name, change = {}) {
  return inspect({
    ...readScenarioFile(readFileSync(join(import.meta.dirname, 'cases', `${name}.yaml`))),
    ...change,
  });
}
const seconds = (times) => times.map((ms) => Math.round(ms / 1000));
const evictions = (run) => run.trace.events.filter(({ id }) => /^api\/delete-pod\/.*\/evict/.test(id));
const nodeOf = (run, pod) => run.history.pods.get(pod).at(-1).view.node;

describe('the out-of-service taint', () => {
  test('evicts from a Ready node at once, and the VolumeAttachment is deleted before the unstage', () => {
    const run = ofCase('taint-on-ready-node');
    expect(seconds(evictions(run).map(({ atMs }) => atMs))).toEqual([10]);
    expect(run.times('api/delete-va')[0]).toBeLessThan(run.times('kubelet/unmount-device')[0]);
    expect([run.times('controller/force-delete'), run.verdict]).toEqual([[], 'unsafe']);
  });

  test('evicts a pod that is put on a node which came back with it', () => {
    const run = ofCase('taint-left-on');
    expect([evictions(run).at(-1).id, run.startOf('pinned')]).toEqual([
      'api/delete-pod/pinned/evict#1',
      undefined,
    ]);
  });

  test('evicts like any NoExecute taint in a version that does not know it, and the unmount is awaited', () => {
    const run = ofCase('taint-on-ready-node', { profile: 'k8s-1.22' });
    expect([evictions(run).length, run.notes('detach-started')[0].forced, run.verdict]).toEqual([
      1,
      false,
      'healthy',
    ]);
  });

  test('no longer force-deletes once it is removed', () => {
    const actions = [
      onNode('5s', 'stop-kubelet'),
      onNode('121s', 'taint-out-of-service'),
      onNode('125s', 'remove-taint'),
    ];
    expect(play({ profile: 'csi-2026', actions }).times('controller/force-delete')).toEqual([]);
  });
});

describe('a mass outage', () => {
  const silent = (count, total, fields) =>
    play({
      profile: 'csi-2026',
      nodes: Array.from({ length: total }, (_, index) => ({ name: `n${index}` })),
      volumes: Array.from({ length: count }, (_, index) => ({ name: `v${index}` })),
      pods: Array.from({ length: count }, (_, index) => ({
        name: `p${index}`,
        node: `n${index}`,
        volumes: [`v${index}`],
      })),
      actions: Array.from({ length: count }, (_, index) => onNode('10s', 'stop-kubelet', `n${index}`)),
      ...fields,
    });

  test.each(['all-nodes-not-ready', 'most-of-zone-not-ready'])(
    '%s evicts only in a cluster with enough other nodes',
    (name) => {
      const evicts = (change) => evictions(ofCase(name, change)).length > 0;
      expect([{ otherNodes: 0 }, { otherNodes: 2 }, {}].map(evicts)).toEqual([false, true, true]);
    },
  );

  test('stops evictions by timeout too', () => {
    expect(evictions(ofCase('all-nodes-not-ready', { otherNodes: 0, profile: 'openshift-3.9' }))).toEqual([]);
  });

  test('takes off the taints that were already on, and a returning node starts the toleration afresh', () => {
    const actions = [
      onNode('10s', 'stop-kubelet'),
      onNode('3m', 'stop-kubelet', 'node-b'),
      onNode('20m', 'start-kubelet', 'node-b'),
    ];
    const run = play({ profile: 'csi-2026', otherNodes: 0, actions });
    expect(seconds(evictions(run).map(({ atMs }) => atMs))).toEqual([25 * 60]);
  });

  test('is judged afresh by a controller that starts in it', () => {
    const actions = [
      onNode('10s', 'stop-kubelet'),
      { at: '2m', do: 'stop-controller' },
      { at: '3m', do: 'start-controller' },
    ];
    const run = play({ profile: 'csi-2026', otherNodes: 0, actions });
    expect([run.notes('eviction-pace'), seconds(evictions(run).map(({ atMs }) => atMs))]).toEqual([
      [],
      [8 * 60],
    ]);
  });

  test('lets one node of a zone through every 10 s', () => {
    expect(seconds(evictions(silent(2, 3, { otherNodes: 0 })).map(({ atMs }) => atMs))).toEqual([365, 375]);
  });

  test('keeps the normal rate in a zone that is wholly dead, if another zone lives', () => {
    const nodes = [...['n0', 'n1', 'n2'].map((name) => ({ name, zone: 'a' })), { name: 'alive', zone: 'b' }];
    expect(evictions(silent(3, 0, { otherNodes: 0, nodes }))).toHaveLength(3);
  });
});

test('the scheduler counts a VolumeAttachment that has outlived its pod, and tries again when it goes', () => {
  const name = 'lingering-attachment';
  const before = ofCase(name, { switches: { 'scheduler-counts-attachments': false } });
  expect([nodeOf(ofCase(name), 'new-0'), nodeOf(before, 'new-0')]).toEqual(['node-b', 'node-a']);
  const alone = ofCase(name, { nodes: before.scenario.nodes.slice(0, 1) });
  expect(alone.notes('unschedulable')[0].rejections).toEqual([{ node: 'node-a', reason: 'full' }]);
  expect([alone.notes('attach-failed'), alone.startOf('new-0') > 600_000]).toEqual([[], true]);
});

describe('a restart of the driver', () => {
  test('takes the attacher with it, which tries again as soon as it leads', () => {
    const run = ofCase('restart-driver');
    expect(seconds([run.times('attacher/elected')[0], run.times('ec2/AttachVolume').at(-1)])).toEqual([
      565, 565,
    ]);
  });

  test('leaves attacher 1.2 running', () => {
    expect(ofCase('restart-driver', { profile: 'csi-2019' }).times('attacher/elected')).toEqual([]);
  });

  test('makes the provisioner forget its backoff', () => {
    const { actions } = ofCase('long-detach-then-delete').scenario;
    const run = ofCase('long-detach-then-delete', {
      actions: [...actions, { atMs: 38 * 60_000, do: 'restart-driver' }],
    });
    expect(run.times('ec2/DeleteVolume')[0]).toBeLessThan(39 * 60_000);
  });
});

test("the provisioner's resync retries a delete within 15 minutes, from 2.2", () => {
  const run = ofCase('long-detach-then-delete');
  expect(seconds(run.times('provisioner/resync'))).toEqual([900, 1800, 2700]);
  expect(seconds(run.times('ec2/DeleteVolume'))).toEqual([2700]);
  expect(ofCase('long-detach-then-delete', { profile: 'csi-2021' }).times('provisioner/resync')).toEqual([]);
});

test("a throttled Describe call fails the attach after the driver's 30 s", () => {
  const [failure] = ofCase('throttled-describe-instances').notes('attach-failed');
  expect([failure.error, Math.round(failure.atMs / 1000)]).toEqual(['RequestCanceled', 32]);
});

test('a node plugin that goes down leaves CSINode, so the attach fails before any call to EC2', () => {
  const run = ofCase('plugin-unregisters');
  expect(run.notes('attach-failed')[0].error).toBe('no-csi-node');
  expect(run.times('ec2/AttachVolume')[0]).toBeGreaterThan(180_000);
});

describe('the old drivers', () => {
  const attach = (profile, fields) =>
    play({ profile, pods: [], actions: [createPod('1s', 'node-a')], ...fields });
  const throttle = (call, from = '0s') => ({ faults: [{ kind: 'throttle', call, from, until: '2m' }] });

  test('look the instance and the volume up before they attach', () => {
    expect(ofCase('old-driver-throttled-lookup').times('ec2/AttachVolume')[0]).toBeGreaterThan(120_000);
    expect(attach('csi-2026').times('ec2/DescribeVolumes/data/precheck')).toEqual([]);
  });

  test('report a throttled look-up of the instance as a missing instance', () => {
    expect(attach('csi-2019', throttle('DescribeInstances')).notes('driver-finished')[0].error).toBe(
      'instance-not-found',
    );
  });

  test('0.4 fails its wait on an error that 1.0 polls through', () => {
    const edits = [{ event: 'ec2/DescribeVolumes/data/attach-poll#1', fault: { kind: 'throttle' } }];
    const first = (profile) => attach(profile, { edits }).notes('driver-finished')[0].error;
    expect([first('csi-2019'), first('csi-2021')]).toEqual(['RequestLimitExceeded', null]);
  });

  test.each([
    ['csi-2019', true],
    ['csi-2021', false],
  ])('%s takes a stale attachment to the old node for its own: %s', (profile, isFooled) => {
    const edits = [
      { event: 'ec2/DescribeVolumes/data/attach-poll#1', fault: { kind: 'stale-read', lag: '1m' } },
    ];
    const run = play({ profile, actions: [deletePod('5s'), createPod('30s', 'node-b')], edits });
    const published = run.notes('driver-finished').find(({ rpc }) => rpc === 'publish');
    expect(published.atMs < run.times('ec2/attach-done')[0]).toBe(isFooled);
  });

  test.each([
    ['csi-2021', false],
    ['csi-2026', true],
  ])('%s takes an attachment to another instance for detached: %s', (profile, isDone) => {
    const actions = [deletePod('5s'), onVolume('13.5s', 'aws-attach', { node: 'node-b' })];
    const edits = [{ event: 'ec2/DescribeVolumes/data/detach-poll#1', after: 'user/aws-attach/data#1' }];
    const [first] = play({ profile, actions, edits }).notes('rpc-finished');
    expect(first.error === null).toBe(isDone);
  });

  test('name devices from xvdba', () => {
    expect(ofCase('device-names-2021').notes('device-assigned')[0].device).toBe('/dev/xvdba');
  });

  test('0.4 gives up on a throttled call after four tries, and 1.0 goes on until the deadline', () => {
    const edits = [{ event: 'ec2/AttachVolume/data/attach#1', fault: { kind: 'throttle' } }];
    const outcome = (profile) => {
      const run = attach(profile, { edits });
      return [
        run.notes('cloud-served').filter(({ throttled }) => throttled === 'edit').length,
        run.notes('rpc-finished')[0].error,
      ];
    };
    expect([outcome('csi-2019'), outcome('csi-2021')]).toEqual([
      [4, 'RequestLimitExceeded'],
      [5, 'deadline-exceeded'],
    ]);
  });
});

describe('the kubelet', () => {
  test.each([
    ['csi-2021', 8100],
    ['csi-2026', 7200],
  ])('on %s starts to unmount, after containers that exit at 7.02 s, at %i ms', (profile, atMs) => {
    expect(play({ profile, actions: [deletePod('5s')] }).notes('kubelet-started')[0].atMs).toBe(atMs);
  });

  test('kills containers at the end of their grace period', () => {
    expect(seconds(ofCase('ignores-sigterm').times('kubelet/containers-stopped'))).toEqual([35]);
  });

  test.each([
    ['k8s-1.22', 'FailedMount'],
    ['csi-2026', 'mount wait times out'],
  ])('on %s has its mount timeout told as “%s”', (profile, label) => {
    const analysis = analyseScenario(scenarioWith({ profile, actions: [createPod('1s', 'node-b')] }));
    expect(analysis.event('kubelet/mount-timeout/web-1/node-b#1').label).toBe(label);
  });
});

// `nestedPendingOperations.Run` keeps one entry for the volume, and resets its backoff for an operation of another name.
test('an attach and a detach that fail in turn never back off, and never reach EC2', () => {
  const run = ofCase('attach-and-detach-alternate');
  const starts = [...run.notes('attach-started'), ...run.notes('detach-started')]
    .toSorted((a, b) => a.atMs - b.atMs)
    .slice(-100);
  expect(starts.filter(({ kind }, index) => kind === starts[index - 1]?.kind)).toEqual([]);
  expect(Math.max(...starts.slice(1).map(({ atMs }, index) => atMs - starts[index].atMs))).toBeLessThan(1000);
  expect(run.times('driver/rpc').length).toBeLessThan(run.notes('detach-started').length / 10);
});

// These were seen on Kubernetes 1.34.3. Each may differ by the period of the loops whose phase was not recorded.
describe('beside a real cluster', () => {
  const owned = (actions, fields) =>
    play({ profile: 'csi-2026', pods: [{ ...WEB_0, owner: 'deployment' }], actions, ...fields });
  const near = (ms, realS, withinS) => expect(Math.abs(ms / 1000 - realS)).toBeLessThanOrEqual(withinS);

  test('a dead kubelet: NotReady at 54 s, evicted at 355 s, and six minutes from a force-delete to the detach', () => {
    const run = owned([onNode('0s', 'stop-kubelet'), deletePod('403s', 'web-0', { force: true })]);
    near(run.times('api/node-not-ready')[0], 54, 5);
    near(evictions(run)[0].atMs, 355, 5);
    near(run.notes('detach-started')[0].atMs, 763, 1);
  });

  test('a kubelet that restarts at 25 s reports the unmount at 36 s, if its status loop starts with it', () => {
    const actions = [
      onNode('0s', 'stop-kubelet'),
      deletePod('5s', 'web-0', { force: true }),
      onNode('25s', 'start-kubelet'),
    ];
    const run = owned(actions, { timings: { statusUpdatePhase: '6s' } });
    near(run.notes('detach-started')[0].atMs, 36, 1);
  });
});
