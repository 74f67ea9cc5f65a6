import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  awsState,
  createPod,
  deletePod,
  inspect,
  onNode,
  onVolume,
  play,
  WEB_0,
} from '../../judge/play.test-support.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { driverDevices } from '../providers/aws/driver/device-names.ts';

const today = (fields) => play({ profile: 'csi-2026', ...fields });
const onToday = (name, change = {}) =>
  inspect({ ...libraryEntry(name).scenario, profile: 'csi-2026', ...change });
const OWNED = [{ ...WEB_0, owner: 'deployment' }];
const FIRST_ATTACH = { pods: [], actions: [createPod('1s', 'node-a')] };
const slow = (operation, takes, until) => ({
  kind: 'slow-cloud',
  operation,
  takes,
  from: '0s',
  ...(until && { until }),
});
const seconds = (times) => times.slice(1).map((time, index) => Math.floor((time - times[index]) / 1000));
const staleRead = (event) => ({ event, fault: { kind: 'stale-read', lagMs: 10_000 }, enabled: true });

describe('the five founding bugs today', () => {
  const staleInstance = staleRead('ec2/DescribeInstances/data/lookup#1');
  const drag = libraryEntry('stale-device-path').scenario.edits.at(-1);

  test('1710168: there is no pre-check, and a stale read only costs a retry', () => {
    expect(onToday('stale-device-path').trace.edits).toEqual(['no-event', 'applied']);
    const run = onToday('stale-device-path', { edits: [drag, staleInstance] });
    expect([run.trace.edits, run.notes('rpc-finished').map(({ error }) => error)]).toEqual([
      ['applied', 'applied'],
      [null, 'already-listed', null],
    ]);
    expect(run.verdict).toBe('healthy');
  });

  test('1710168: a gap is left if both Describes give the old attachment', () => {
    const run = onToday('stale-device-path', {
      edits: [drag, staleInstance, staleRead('ec2/DescribeVolumes/data/attach-poll#1')],
    });
    expect([run.times('ec2/AttachVolume'), run.kinds]).toEqual([
      [],
      ['ghost-attachment', 'pod-stuck', 'retry-storm'],
    ]);
  });

  test('1394973: a VolumeAttachment survives the restart, but a holder without one is never detached', () => {
    expect(onToday('volume-in-use').verdict).toBe('healthy');
    const run = today({
      pods: [],
      actions: [onVolume('1s', 'aws-attach', { node: 'node-a' }), createPod('10s', 'node-b')],
    });
    expect([run.kinds, run.times('ec2/DetachVolume')]).toEqual([
      ['forgotten-attachment', 'pod-stuck', 'retry-storm'],
      [],
    ]);
    expect(seconds(run.times('ec2/AttachVolume')).at(-1)).toBe(300);
  });

  test('1394973: a holder that is the wanted node is simply taken over', () => {
    const run = today({
      pods: [],
      actions: [onVolume('1s', 'aws-attach', { node: 'node-a' }), createPod('10s', 'node-a')],
    });
    expect([run.notes('device-assigned')[0].alreadyAttached, run.verdict]).toEqual([true, 'healed']);
  });

  test('1371375: the race still happens, but stops before EC2 and the PV stays Released', () => {
    const run = onToday('delete-before-detach');
    expect(run.notes('delete-finished')[0].error).toBe('va-exists');
    expect([run.times('ec2/DeleteVolume').length, run.sequence(({ phase }) => phase), run.verdict]).toEqual([
      1,
      ['Bound', 'Released', 'gone'],
      'healthy',
    ]);
  });

  test.each(['DescribeVolumes', 'DetachVolume'])('1537236: throttling %s only delays', (call) => {
    const run = onToday('throttled-detach', {
      faults: [{ ...libraryEntry('throttled-detach').scenario.faults[0], call }],
    });
    expect(run.notes('cloud-served').filter(({ throttled }) => throttled).length).toBeGreaterThan(3);
    expect([run.verdict, awsState(run.frames().at(-1))]).toEqual(['healthy', 'deleted']);
  });

  test('1397693: it remains by design, as a Multi-Attach event, and the taint is the way out', () => {
    const run = onToday('kubelet-stopped');
    expect([run.kinds, run.notes('multi-attach').length, run.notes('detach-started')]).toEqual([
      ['pod-not-removed', 'pod-stuck'],
      1,
      [],
    ]);
    const taint = { atMs: 600_000, do: 'taint-out-of-service', node: 'node-a' };
    const after = (...actions) =>
      onToday('kubelet-stopped', { actions: [...run.scenario.actions, ...actions] }).verdict;
    expect([after({ atMs: 500_000, do: 'stop-instance', node: 'node-a' }, taint), after(taint)]).toEqual([
      'healed',
      'unsafe',
    ]);
  });
});

describe('three retry loops', () => {
  test('the controller gives up after 2 min and goes uncertain, while the attach goes on', () => {
    const run = today({
      ...FIRST_ATTACH,
      switches: { 'abort-stuck-attach': false },
      faults: [slow('attach', '3m')],
    });
    expect(run.notes('attach-failed')).toMatchObject([
      { error: 'va-timeout', recorded: 'uncertain' },
      { error: 'va-timeout' },
    ]);
    expect([run.times('ec2/AttachVolume').length, run.startOf('web-1') > 0]).toEqual([1, true]);
  });

  test('a detach that ends at 250 s goes unseen until the 6 min deadline forces a retry', () => {
    const run = today({ actions: [deletePod('1s')], faults: [slow('detach', '250s')] });
    const [first, second] = run.notes('rpc-finished');
    expect([first.error, first.atMs - run.notes('rpc-started')[0].atMs, second.error]).toEqual([
      'deadline-exceeded',
      360_000,
      null,
    ]);
    expect(run.notes('driver-finished')).toMatchObject([{ skipped: true }]);
  });

  test('the attacher retries at once, then from 2 s doubling to 5 min, and at each ten-minute resync', () => {
    const run = today({ ...FIRST_ATTACH, volumes: [{ name: 'data', zone: 'elsewhere' }] });
    const tries = run.times('ec2/AttachVolume');
    expect(seconds(tries).slice(0, 11)).toEqual([0, 2, 4, 8, 16, 32, 64, 128, 256, 85, 300]);
    expect([run.times('attacher/resync')[0], Math.floor(tries[10] / 1000)]).toEqual([600_000, 600]);
  });

  test('the driver aborts a stuck attach at its first poll after 90 s', () => {
    const run = today({ ...FIRST_ATTACH, faults: [slow('attach', '1h', '1m')] });
    expect(Math.round((run.times('ec2/DetachVolume')[0] - run.times('ec2/AttachVolume')[0]) / 10_000)).toBe(
      14,
    );
    expect(run.kinds).toEqual(['attachment-stuck', 'pod-delayed']);
  });

  test('a delete that comes during a publish waits for that call', () => {
    const run = today({
      pods: [],
      actions: [createPod('1s', 'node-a'), deletePod('2s', 'web-1')],
      timings: { attach: '5m30s' },
      switches: { 'abort-stuck-attach': false },
    });
    const [, unpublish] = run.notes('rpc-started');
    expect(run.times('api/delete-va')[0]).toBeLessThan(run.notes('rpc-finished')[0].atMs);
    expect(unpublish).toMatchObject({ rpc: 'unpublish' });
    expect(unpublish.atMs).toBeGreaterThan(run.notes('rpc-finished')[0].atMs);
  });

  test.each(['restart-attacher', 'restart-driver'])(
    '%s in mid-attach costs a retry and no second AttachVolume',
    (verb) => {
      const run = today({ pods: [], actions: [createPod('1s', 'node-a'), { at: '2s', do: verb }] });
      expect([run.notes('rpc-started').length, run.times('ec2/AttachVolume').length, run.verdict]).toEqual([
        2,
        1,
        'healthy',
      ]);
    },
  );
});

describe('the fixes of the skipped attach, in order', () => {
  const slowAttach = (switches) =>
    play({ profile: 'csi-2021', ...FIRST_ATTACH, timings: { attach: '40s' }, switches });
  const refusals = (run) =>
    run.notes('cloud-served').filter(({ answer }) => answer.error === 'VolumeInUse').length;

  test('the bailout also fails an attach that is merely slow', () => {
    expect(
      slowAttach({})
        .notes('driver-finished')
        .map(({ error }) => error),
    ).toContain('already-listed');
  });

  test('reattaching then draws VolumeInUse from its own attach, until it is limited to detached', () => {
    expect(refusals(slowAttach({ 'waiter-reattaches': true }))).toBeGreaterThan(0);
    expect(refusals(slowAttach({ 'waiter-reattaches': true, 'bailout-only-if-detached': true }))).toBe(0);
  });
});

describe('a dead node', () => {
  const vaDeletedAfter = (action, switches = {}) => {
    const run = today({ switches, pods: OWNED, actions: [onNode('5s', 'stop-instance'), action] });
    return run.times('api/delete-va').map((time) => Math.floor((time - 600_000) / 20_000) * 20)[0];
  };

  test('gives up its volume 6 min after a force-delete, later after a Node delete, and at once with the taint', () => {
    expect(vaDeletedAfter(deletePod('10m', 'web-0', { force: true }))).toBe(360);
    expect(vaDeletedAfter(onNode('10m', 'delete-node'))).toBe(420);
    expect(vaDeletedAfter(onNode('10m', 'taint-out-of-service'))).toBe(20);
  });

  test('never does when the timer is turned off', () => {
    expect(
      vaDeletedAfter(deletePod('10m', 'web-0', { force: true }), { 'disable-force-detach-on-timeout': true }),
    ).toBeUndefined();
  });
});

test('a node plugin that is down blocks the unmount, and on a Ready node nothing forces the detach', () => {
  const run = today({
    pods: OWNED,
    actions: [deletePod('1s')],
    faults: [{ kind: 'node-plugin-down', node: 'node-a', from: '0s' }],
  });
  expect([run.kinds, run.notes('detach-started')]).toEqual([['pod-not-removed', 'pod-stuck'], []]);
});

test('nothing notices a detach behind its back, but the sync notices a missing VolumeAttachment', () => {
  const nodes = [{ name: 'node-a', mountedDetach: 'pulled-from-guest' }];
  expect(today({ nodes, actions: [onVolume('1s', 'aws-detach')] }).findings).toContainEqual(
    expect.objectContaining({ kind: 'ghost-attachment', untilMs: null }),
  );
  expect(
    today({ nodes, actions: [onVolume('1s', 'delete-volume-attachment', { node: 'node-a' })] }).notes(
      'sync-dropped',
    ),
  ).toMatchObject([{ atMs: 60_000 }]);
});

test('a restarted controller finds a volume in mid-attach only by its VolumeAttachment', () => {
  const fields = {
    pods: [],
    actions: [
      createPod('1s', 'node-a'),
      { at: '2s', do: 'stop-controller' },
      deletePod('3s', 'web-1'),
      { at: '30s', do: 'start-controller' },
    ],
  };
  expect([
    play({ ...fields, profile: 'csi-2019' }).kinds,
    play({ ...fields, profile: 'csi-2021' }).kinds,
  ]).toEqual([['forgotten-attachment'], []]);
});

test('an uncertain node blocks other attaches only in the proposal that was never merged', () => {
  const attachments = (switches) =>
    Math.max(
      ...onToday('slow-detach-opens-guard', { switches })
        .frames()
        .map(({ nodes }) => nodes.filter(({ va }) => va).length),
    );
  expect([attachments({}), attachments({ 'uncertain-blocks-attach': true })]).toEqual([2, 1]);
});

test('deleting the PV before its claim leaks the disk, until the reclaim policy is honoured', () => {
  const fields = { pods: [], actions: [onVolume('1s', 'delete-pv'), onVolume('2s', 'delete-claim')] };
  expect([play({ ...fields, profile: 'csi-2021' }).kinds, today(fields).kinds]).toEqual([
    ['volume-leaked'],
    [],
  ]);
});

test('the driver has 127 names, and reuses a freed one at once', () => {
  const names = driverDevices(today({}).config);
  expect([new Set(names).size, names[0], names.at(-1)]).toEqual([127, '/dev/xvdaa', '/dev/sda2']);
  expect(
    today({ actions: [deletePod('1s'), createPod('30s', 'node-a')] }).notes('device-assigned')[0].device,
  ).toBe('/dev/xvdaa');
});

describe.each([
  ...LIBRARY.filter(({ bug }) => !bug).map(({ name, scenario }) => [name, scenario]),
  ['a return to the same node', play({ actions: [deletePod('2s'), createPod('8s', 'node-a')] }).scenario],
  [
    'a pod and its claim deleted together',
    play({ actions: [deletePod('2s'), onVolume('2s', 'delete-claim')] }).scenario,
  ],
])('under random small delays, %s', (_, healthy) => {
  test('is never stuck or unsafe today', () => {
    const scenario = { ...healthy, profile: 'csi-2026' };
    const ids = inspect(scenario).trace.events.map(({ id }) => id);
    const delay = fc.record({
      event: fc.constantFrom(...ids),
      shiftMs: fc.oneof(fc.nat(300), fc.nat(12_000)),
      enabled: fc.constant(true),
    });
    const delays = fc.uniqueArray(delay, {
      selector: ({ event }) => event,
      minLength: 1,
      maxLength: 25,
      size: 'max',
    });
    fc.assert(
      fc.property(delays, (edits) => ['healthy', 'healed'].includes(inspect({ ...scenario, edits }).verdict)),
      { seed: 2026, numRuns: 400 },
    );
  });
});
