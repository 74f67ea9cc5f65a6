import { describe, expect, test } from 'vitest';
import {
  awsState,
  createPod,
  deletePod,
  onNode,
  onVolume,
  play,
  WEB_0,
} from '../../../../judge/play.test-support.ts';

const attach = (at, node = 'node-a', volume = 'data') => ({ at, do: 'aws-attach', volume, node });
const detach = (at, more) => onVolume(at, 'aws-detach', more);
const states = (fields) => play(fields).sequence(awsState);
const errors = (fields, call) =>
  play(fields)
    .notes('cloud-served')
    .filter(({ request }) => request.call === call)
    .map(({ answer }) => answer.error);
const TWO_VOLUMES = [{ name: 'data' }, { name: 'logs' }];

describe('states', () => {
  test('an attach goes through attaching, and a detach through detaching', () => {
    expect(states({ pods: [], actions: [attach('1s'), detach('10s')] })).toEqual([
      'available',
      'attaching',
      'attached',
      'detaching',
      'available',
    ]);
  });

  test('a volume is in-use before it is usable', () => {
    expect(play({ pods: [], actions: [attach('1s')] }).frames()[1].cloud).toMatchObject({
      state: 'in-use',
      attachment: { state: 'attaching' },
    });
  });

  test('a detach aborts an attach', () => {
    expect(states({ pods: [], actions: [attach('1s'), detach('2s')] })).toEqual([
      'available',
      'attaching',
      'detaching',
      'available',
    ]);
  });

  test('a mounted volume turns busy, and a repeated detach is accepted and changes nothing', () => {
    const fields = { actions: [detach('1s'), detach('20s')] };
    expect(states(fields)).toEqual(['attached', 'detaching', 'busy']);
    expect(errors(fields, 'DetachVolume')).toEqual([null, null]);
  });

  test.each([
    ['an unmount', deletePod('30s')],
    ['a forced detach', detach('30s', { force: true })],
    ['a reboot', onNode('30s', 'reboot-instance')],
  ])('%s ends a busy detach', (_, action) => {
    const fields = { actions: [{ at: '0s', do: 'stop-controller' }, detach('1s'), action] };
    expect(states(fields)).toEqual(['attached', 'detaching', 'busy', 'detaching', 'available']);
  });

  test('on a node that is pulled from, a mounted volume goes at once', () => {
    const run = play({
      nodes: [{ name: 'node-a', mountedDetach: 'pulled-from-guest' }],
      actions: [detach('1s')],
    });
    expect(run.sequence(awsState).slice(0, 3)).toEqual(['attached', 'detaching', 'available']);
    expect(run.verdict).toBe('unsafe');
  });

  test('a device name that the guest never released hangs the next attach until a reboot', () => {
    const fields = {
      profile: 'openshift-3.4',
      volumes: TWO_VOLUMES,
      actions: [detach('1s', { force: true }), createPod('20s', 'node-a', 'web-1', ['logs'])],
    };
    expect(play(fields).sequence(awsState, 'logs')).toEqual(['available', 'attaching']);
    expect(play(fields).kinds).toContain('attachment-stuck');
    fields.actions.push(onNode('3m', 'reboot-instance'));
    expect(play(fields).sequence(awsState, 'logs')).toEqual(['available', 'attaching', 'attached']);
  });

  test('stopping an instance keeps its volumes, which can then be detached and attached', () => {
    const actions = [attach('0s'), onNode('5s', 'stop-instance'), detach('1m'), attach('2m')];
    expect(
      play({ pods: [], actions })
        .frames()
        .filter((frame) => frame.atMs > 5000 && frame.atMs < 60_000)
        .map(awsState),
    ).not.toContain('available');
    expect(states({ pods: [], actions }).slice(-3)).toEqual(['available', 'attaching', 'attached']);
  });

  test('a terminating instance frees its volumes only at the end, even if a detach was asked for', () => {
    const run = play({
      pods: [],
      actions: [attach('0s'), onNode('10s', 'terminate-instance'), detach('11s')],
    });
    expect(run.frames().findLast((frame, index, all) => frame.cloud !== all[index - 1]?.cloud)).toMatchObject(
      {
        atMs: 70_000,
        cloud: { state: 'available' },
      },
    );
  });

  test('a delete goes through deleting', () => {
    expect(states({ pods: [], actions: [onVolume('1s', 'delete-claim')] })).toEqual([
      'available',
      'deleting',
      'deleted',
    ]);
  });
});

describe('refusals', () => {
  test.each([
    ['InvalidVolume.NotFound', { actions: [onVolume('1s', 'delete-claim'), attach('10s')] }],
    ['IncorrectState', { actions: [onVolume('1s', 'delete-claim'), attach('1.5s')] }],
    ['InvalidInstanceID.NotFound', { actions: [attach('1s', 'node-c'), onNode('1m', 'add-node', 'node-c')] }],
    [
      'InvalidVolume.ZoneMismatch',
      { volumes: [{ name: 'data', zone: 'elsewhere' }], actions: [attach('1s')] },
    ],
    [
      'IncorrectState',
      { actions: [onNode('0s', 'stop-instance'), onNode('40s', 'start-instance'), attach('41s')] },
    ],
    ['VolumeInUse', { pods: [WEB_0], actions: [attach('1s', 'node-b')] }],
    ['VolumeInUse', { actions: [attach('1s'), attach('2s')] }],
    [
      'AttachmentLimitExceeded',
      {
        nodes: [{ name: 'node-a', attachLimit: 1 }],
        volumes: TWO_VOLUMES,
        actions: [attach('1s'), attach('2s', 'node-a', 'logs')],
      },
    ],
  ])('AttachVolume gives %s (case %#)', (code, fields) => {
    expect(errors({ pods: [], ...fields }, 'AttachVolume').at(-1)).toBe(code);
  });

  test('AttachVolume refuses a device name that is taken, as two attaches at once cause in 1.3', () => {
    const fields = {
      volumes: TWO_VOLUMES,
      pods: [],
      actions: [createPod('1s', 'node-a', 'web-1', ['data', 'logs'])],
    };
    expect(errors({ ...fields, profile: 'openshift-3.3' }, 'AttachVolume')).toEqual([
      null,
      'InvalidParameterValue',
      null,
    ]);
    expect(errors({ ...fields, profile: 'openshift-3.4' }, 'AttachVolume')).toEqual([null, null]);
  });

  test('DetachVolume refuses an available volume', () => {
    expect(errors({ pods: [], actions: [detach('1s')] }, 'DetachVolume')).toEqual(['IncorrectState']);
  });

  test('DetachVolume refuses a volume that is on another instance', () => {
    const fields = {
      actions: [deletePod('1s'), detach('12s'), attach('20s', 'node-b')],
      edits: [{ event: 'ec2/DetachVolume/data/detach#1', shift: '20s' }],
    };
    expect(errors(fields, 'DetachVolume')).toEqual([null, 'InvalidAttachment.NotFound']);
  });

  test('DeleteVolume refuses an attached volume', () => {
    expect(
      errors({ profile: 'openshift-3.3', actions: [onVolume('1s', 'delete-claim')] }, 'DeleteVolume')[0],
    ).toBe('VolumeInUse');
  });

  test('the throttle comes before any other check, and a throttled call has no effect', () => {
    const fields = {
      profile: 'openshift-3.3',
      actions: [createPod('1s', 'node-b')],
      faults: [{ kind: 'throttle', call: 'AttachVolume', from: '0s' }],
    };
    expect(new Set(errors(fields, 'AttachVolume'))).toEqual(new Set(['RequestLimitExceeded']));
    expect(states({ ...fields, pods: [] })).toEqual(['available']);
  });
});

describe('faults', () => {
  const firstAttach = { pods: [], actions: [createPod('1m', 'node-a')] };

  test('load from the rest of the account throttles only once it outruns the refill', () => {
    const withLoad = (perSecond) =>
      errors(
        { ...firstAttach, faults: [{ kind: 'account-load', perSecond, from: '0s', until: '3m' }] },
        'AttachVolume',
      );
    expect(withLoad(4)).toEqual([null]);
    expect([withLoad(8)[0], withLoad(8).at(-1)]).toEqual(['RequestLimitExceeded', null]);
  });

  test('a throttle edit covers all four of the tries of the SDK, and delays later requests', () => {
    const run = play({
      ...firstAttach,
      edits: [{ event: 'ec2/AttachVolume/data/attach#1', fault: { kind: 'throttle' } }],
    });
    const attaches = run.notes('cloud-served').filter(({ request }) => request.call === 'AttachVolume');
    expect(attaches.map(({ answer }) => answer.error)).toEqual([
      ...Array(4).fill('RequestLimitExceeded'),
      null,
    ]);
    expect(Math.min(...run.notes('request-held-back').map(({ delayMs }) => delayMs))).toBeGreaterThanOrEqual(
      6000,
    );
  });

  test('an attach whose reply is lost still happens, so its retry meets VolumeInUse', () => {
    const fields = {
      ...firstAttach,
      edits: [{ event: 'ec2/AttachVolume/data/attach#1', fault: { kind: 'lost-reply' } }],
    };
    expect(errors(fields, 'AttachVolume')).toEqual([null, 'VolumeInUse']);
    expect(play(fields).startOf('web-1')).toBeDefined();
  });

  test('within a stale-read window, a later read can be older than an earlier one', () => {
    const goesBackwards = (seed) => {
      const run = play({
        seed,
        actions: [deletePod('1s'), createPod('11s', 'node-a')],
        faults: [{ kind: 'stale-read', call: 'DescribeVolumes', lag: '8s', from: '0s' }],
      });
      return run.notes('cloud-served').some(({ id, staleFor }) => id.endsWith('precheck#1') && staleFor);
    };
    expect(new Set([1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map(goesBackwards))).toEqual(new Set([true, false]));
  });

  test('a fault that names a volume leaves the others alone', () => {
    const run = play({
      volumes: TWO_VOLUMES,
      pods: [],
      actions: [createPod('1s', 'node-a', 'web-1', ['data', 'logs'])],
      faults: [{ kind: 'slow-cloud', operation: 'attach', takes: '40s', volume: 'logs', from: '0s' }],
    });
    expect(run.times('ec2/attach-done/logs')[0] - run.times('ec2/attach-done/data')[0]).toBe(37_000);
  });
});
