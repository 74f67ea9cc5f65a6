import { describe, expect, test } from 'vitest';
import { createPod, deletePod, onNode, onVolume, play } from '../../../judge/play.test-support.ts';

const IN_TREE = 'cinder-openshift-3.3';
const EARLY_CSI = 'cinder-csi-2019';
const TODAY = 'cinder-csi-2026';

const status = ({ cloud }) => cloud.status ?? cloud.state;
const attachByHand = (at, node) => onVolume(at, 'openstack-attach', { node });
const detachByHand = (at) => onVolume(at, 'openstack-detach');
const unused = (profile, actions, more) => play({ profile, pods: [], actions, ...more });

function served(run, call) {
  return run.notes('cloud-served').filter(({ request }) => request.call === call);
}
const errorsOf = (run, call) => served(run, call).map(({ answer }) => answer.error);

describe('Cinder and Nova', () => {
  test.each([
    [
      TODAY,
      ['available', 'reserved', 'attaching', 'in-use', 'detaching', 'available', 'deleting', 'deleted'],
    ],
    [IN_TREE, ['available', 'attaching', 'in-use', 'detaching', 'available', 'deleting', 'deleted']],
  ])('the statuses of a volume on %s', (profile, statuses) => {
    const actions = [attachByHand('1s', 'node-a'), detachByHand('1m'), onVolume('2m', 'openstack-delete')];
    expect(unused(profile, actions).sequence(status)).toEqual(statuses);
  });

  test('an attachment is listed only once it is complete, and still while it is detaching', () => {
    const run = unused(TODAY, [createPod('1s', 'node-a'), deletePod('1m', 'web-1')]);
    const listed = served(run, 'DescribeVolumes').map(({ answer: { volume } }) => [
      status({ cloud: volume }),
      volume.attachment !== null,
    ]);
    expect(Object.fromEntries(listed)).toMatchObject({ attaching: false, 'in-use': true, detaching: true });
  });

  test.each([
    ['an attach to the same server', TODAY, attachByHand('1m', 'node-a'), 'AttachVolume', 'mapped-here'],
    ['an attach to another server', TODAY, attachByHand('1m', 'node-b'), 'AttachVolume', 'mapped-elsewhere'],
    ['an attach before Queens', IN_TREE, attachByHand('1m', 'node-b'), 'AttachVolume', 'wrong-status'],
    ['a delete while attaching', TODAY, onVolume('2s', 'openstack-delete'), 'DeleteVolume', 'wrong-status'],
    ['a delete while in use', TODAY, onVolume('1m', 'openstack-delete'), 'DeleteVolume', 'wrong-status'],
    ['a detach while attaching', TODAY, detachByHand('2s'), 'DetachVolume', 'wrong-status'],
  ])('%s is refused', (_, profile, action, call, error) => {
    const run = unused(profile, [attachByHand('1s', 'node-a'), action]);
    expect(errorsOf(run, call).at(-1)).toBe(error);
    expect(run.sequence(status).at(-1)).toBe('in-use');
  });

  test('one server attaches one volume at a time, and two servers work side by side', () => {
    const gapOn = (node) => {
      const actions = [attachByHand('1s', 'node-a'), { ...attachByHand('1s', node), volume: 'logs' }];
      const run = unused(TODAY, actions, {
        volumes: [{ name: 'data' }, { name: 'logs' }],
        timings: { attach: '5s' },
      });
      const [first, second] = run.times('nova/attach-done');
      return second - first;
    };
    expect(gapOn('node-a')).toBeGreaterThanOrEqual(5000);
    expect(gapOn('node-b')).toBe(0);
  });

  test('a detach that the guest refuses is rolled back after eight tries of 20 s', () => {
    const run = play({ profile: IN_TREE, actions: [detachByHand('10s')], timings: { detach: '5s' } });
    expect(run.sequence(status)).toEqual(['in-use', 'detaching', 'in-use']);
    const tries = run.times('nova/detach-retry');
    expect(tries).toHaveLength(8);
    expect(run.findings).toMatchObject([{ kind: 'detach-while-mounted', untilMs: tries.at(-1) }]);
    expect(tries.at(-1) - run.times('nova/detach-done')[0]).toBe(160_000);
  });

  test('a stopped server keeps its volumes, and a deleted one gives them up without detaching', () => {
    const after = (verb) =>
      unused(TODAY, [attachByHand('1s', 'node-a'), onNode('1m', verb)]).sequence(status);
    expect(after('stop-instance').at(-1)).toBe('in-use');
    expect(after('terminate-instance').slice(-2)).toEqual(['in-use', 'available']);
  });
});

describe('the in-tree plugin', () => {
  test('takes an accepted detach for a finished one', () => {
    const run = play({ profile: IN_TREE, actions: [deletePod('5s')], timings: { detach: '30s' } });
    const forgotten = run.frames().find(({ nodes }) => nodes.every(({ asow }) => !asow));
    expect(status(forgotten)).toBe('detaching');
  });

  test.each([
    [false, true],
    [true, false],
  ])('with cinder-attach-waits %s, a working attach is reported as failed: %s', (isOn, fails) => {
    const run = unused(IN_TREE, [createPod('1s', 'node-a')], { switches: { 'cinder-attach-waits': isOn } });
    expect(run.frames().some(({ slot }) => slot.state === 'backingOff')).toBe(fails);
    expect(run.startOf('web-1')).toBeDefined();
  });
});

describe('the CSI driver', () => {
  const pulledOut = (profile) =>
    play({
      profile,
      nodes: [{ name: 'node-a', mountedDetach: 'pulled-from-guest' }],
      actions: [detachByHand('10s')],
    });

  test('the attacher’s resync repairs a detach from outside within a minute', () => {
    const run = pulledOut(TODAY);
    const [{ atMs }] = served(run, 'AttachVolume');
    expect(atMs - run.times('nova/detach-done')[0]).toBeLessThanOrEqual(62_000);
    expect(run.sequence(status).at(-1)).toBe('in-use');
  });

  test('a driver that lists no published nodes leaves it detached', () => {
    const run = pulledOut(EARLY_CSI);
    expect(served(run, 'AttachVolume')).toEqual([]);
    expect(run.sequence(status).at(-1)).toBe('available');
  });

  test('the resync does not see an attachment that has no VolumeAttachment', () => {
    const run = unused(TODAY, [attachByHand('1s', 'node-a')]);
    expect(served(run, 'DetachVolume')).toEqual([]);
    expect(run.sequence(status).at(-1)).toBe('in-use');
  });

  test('it polls an attach 15 times in 59 s, and its retry is refused while the first is under way', () => {
    const run = unused(TODAY, [createPod('1s', 'node-a')], { timings: { attach: '90s', ec2Latency: '1ms' } });
    const [first, second] = served(run, 'AttachVolume');
    const polls = served(run, 'DescribeVolumes')
      .filter(({ atMs }) => atMs > first.atMs)
      .slice(0, 15);
    expect(Math.round((polls.at(-1).atMs - polls[0].atMs) / 1000)).toBe(59);
    expect(second.atMs).toBeGreaterThan(polls.at(-1).atMs);
    expect(second.answer.error).toBe('mapped-here');
    expect(run.startOf('web-1')).toBeDefined();
  });
});
