import { describe, expect, test } from 'vitest';
import { observe } from '../index.ts';
import {
  attaching,
  ATTACHMENT,
  DISK,
  INSTANCE,
  kindsOf,
  klog,
  mounted,
  NODE,
  PV,
  read,
  readContents,
  reading,
  readLines,
} from '../read.test-support.ts';

const HOUR_MS = 3_600_000;
const OTHER_DISK = 'vol-0fedcba9876543210';
const publishing = `"ControllerPublishVolume: attaching" volumeID="${DISK}" nodeID="${INSTANCE}"`;
const attachments = (...lines) => readLines(...lines.map(([time, message]) => klog(`0304 ${time}`, message)));

describe('names', () => {
  test('a VolumeAttachment is joined by its hash, and an instance by the timing of its call', async () => {
    const { events, volumes, nodes } = await attachments(
      ['10:00:00', attaching(DISK, 'node-a')],
      ['10:00:00', attaching(OTHER_DISK, 'node-b')],
      ['10:00:05', `Attaching "${ATTACHMENT}"`],
      ['10:00:09', publishing],
    );
    expect(events.slice(2)).toMatchObject([
      { volume: DISK, node: 'node-a', inferred: [] },
      { volume: DISK, node: 'node-a', inferred: ['node'] },
    ]);
    expect(volumes[0].names).toContain(ATTACHMENT);
    expect(nodes).toMatchObject([
      { id: 'node-a', instanceId: INSTANCE },
      { id: 'node-b', instanceId: null },
    ]);
  });

  test('with no node to hash, a VolumeAttachment goes with the driver’s call that follows it', async () => {
    const { events } = await attachments(['10:00:00', `Attaching "${ATTACHMENT}"`], ['10:00:00', publishing]);
    expect(events[0]).toMatchObject({ volume: DISK, node: INSTANCE, inferred: ['volume', 'node'] });
  });

  test('a poll is the driver’s if the stack is CSI', async () => {
    const poll = ['10:00:01', `Waiting for volume "${DISK}" state: actual=attaching, desired=attached`];
    expect((await attachments(poll)).events[0].component).toBe('controller');
    expect((await attachments(['10:00:00', publishing], poll)).events[1].component).toBe('driver');
  });

  test('two disks that pods call by one name stay apart', async () => {
    const named = mounted.replace(PV, 'data');
    const { volumes } = await attachments(['10:00:00', named], ['10:00:01', named.replace(DISK, OTHER_DISK)]);
    expect(volumes.map(({ id }) => id)).toEqual([DISK, OTHER_DISK]);
  });

  test('an id that was cut short is not another volume', async () => {
    const { volumes } = await attachments(
      ['10:00:00', attaching()],
      ['10:00:01', `Assigned mount device ba -> volume ${DISK.slice(0, 12)}`],
    );
    expect(volumes).toMatchObject([{ id: DISK, diskId: DISK, eventCount: 2 }]);
  });

  test('a file’s name tells the node of a kubelet, but not of a controller', async () => {
    const content = [
      klog('0304 10:00:00', attaching(OTHER_DISK, 'node-b')),
      klog('0304 10:00:01', mounted),
    ].join('\n');
    const { events } = observe(await readContents([{ name: 'ip-10-0-1-5-kubelet.log', content }]));
    expect(events.map(({ node }) => node)).toEqual(['node-b', 'ip-10-0-1-5']);
  });

  test('a kubelet that names no node is on the one that its volume was attached to', async () => {
    const attached = `AttachVolume.Attach succeeded for volume "${PV}" from node "${NODE}"`;
    const { events } = await read(klog('0304 10:00:00', attached), klog('0304 10:00:05', mounted, 812));
    expect(events[1]).toMatchObject({ node: NODE, inferred: ['node'] });
  });

  test('a deleted pod is not put on the node of its successor', async () => {
    const { events } = await attachments(
      ['10:00:00', '"Deleting pod" pod="shop/web-0"'],
      ['10:00:09', `Successfully assigned shop/web-0 to ${NODE}`],
    );
    expect(events[0]).toMatchObject({ kind: 'pod-deleted', node: null });
  });

  test('among many volumes the troubled come first, and a waiting pod is not tied to a neighbour', async () => {
    const healthy = [1, 2, 3, 4, 5].map((count) => [`10:00:0${count}`, attaching(`vol-0000000${count}`)]);
    const { volumes, events } = await attachments(
      ...healthy,
      ['10:00:07', `Error attaching EBS volume: VolumeInUse: ${DISK} is already attached to an instance`],
      [
        '10:00:08',
        '"Error syncing pod" err="unmounted volumes=[data], unattached volumes=[]" pod="shop/db-0"',
      ],
    );
    expect(volumes[0]).toMatchObject({ id: DISK, troubleCount: 1 });
    expect(events.at(-1).volume).toBeNull();
  });
});

describe('clocks', () => {
  const controller = `2021-03-04T10:00:00Z ${klog('0304 10:00:00', attaching())}`;
  const kubelet = (time) => `Mar  4 ${time} ip-10-0-1-5 kubelet[812]: ${klog(`0304 ${time}`, mounted, 812)}`;

  test.each([
    ['05:00:20', 5 * HOUR_MS, 'guessed'],
    ['15:30:20', -5.5 * HOUR_MS, 'guessed'],
    ['10:00:20', 0, 'unknown'],
    ['10:42:00', 0, 'unknown'],
  ])(
    'a host that gives no zone and logs at %s is moved by %d ms, and the user is told',
    async (time, offsetMs, zone) => {
      const observed = await read(kubelet(time), controller);
      expect(kindsOf(observed)).toEqual(['attach-started', 'mount-succeeded']);
      expect(observed.clocks).toMatchObject([
        { label: 'kubelet on ip-10-0-1-5', offsetMs, zone },
        { zone: 'stated' },
      ]);
      expect(observed.ambiguities).toMatchObject([{ kind: 'zone', clocks: [observed.clocks[0].id] }]);
    },
  );

  test('the user’s offset replaces the guess, and moves nothing else', async () => {
    const found = await reading(kubelet('05:00:20'), controller);
    const { events, clocks, ambiguities } = observe(found, { [observe(found).clocks[0].id]: 4 * HOUR_MS });
    expect(events.map(({ atMs }) => new Date(atMs).toISOString())).toEqual([
      '2021-03-04T09:00:20.250Z',
      '2021-03-04T10:00:00.250Z',
    ]);
    expect(clocks[0].zone).toBe('set-by-user');
    expect(ambiguities).toEqual([]);
  });

  test.each([
    ['oldest first', (lines) => [lines.join('\n')]],
    ['newest first', (lines) => [lines.toReversed().join('\n')]],
    ['in two files', (lines) => lines.toReversed()],
  ])('a year’s end is crossed %s', async (_, arrange) => {
    const { events, ambiguities } = await read(
      ...arrange([klog('1231 23:59:58', attaching()), klog('0101 00:00:03', mounted)]),
    );
    expect(events.map(({ at }) => at)).toEqual(['--12-31T23:59:58.250', '--01-01T00:00:03.250']);
    expect(events[1].atMs - events[0].atMs).toBe(5000);
    expect(ambiguities.map(({ kind }) => kind)).toContain('year');
  });

  test.each(['0228', '0229'])('with no year, 1 March follows %s', async (day) => {
    const { events } = await readLines(
      klog(`${day} 23:59:58`, attaching()),
      klog('0301 00:00:03', attaching()),
    );
    expect(events[1].atMs - events[0].atMs).toBe(5000);
  });

  test('the start of summer time adds no hour', async () => {
    const { events } = await readLines(
      `2021-03-28T01:59:58+01:00 ${attaching()}`,
      `2021-03-28T03:00:03+02:00 ${attaching()}`,
    );
    expect(events[1].atMs - events[0].atMs).toBe(5000);
  });

  test('ages are lined up by a row that a log has too, and the user is told', async () => {
    const attached = `AttachVolume.Attach succeeded for volume "${PV}"`;
    const rows = [
      `3m Normal Scheduled pod/web-0 Successfully assigned shop/web-0 to ${NODE}`,
      `2m Normal SuccessfulAttachVolume pod/web-0 ${attached}`,
    ];
    const { events, ambiguities } = await read(`2021-03-04T10:00:00Z ${attached}`, rows.join('\n'));
    expect(events[0]).toMatchObject({
      kind: 'pod-scheduled',
      at: null,
      atMs: Date.parse('2021-03-04T09:59:00Z'),
    });
    expect(ambiguities).toMatchObject([{ kind: 'order' }]);
  });

  test('lines without a time keep their order, repeats included', async () => {
    const observed = await readLines(mounted, attaching(), attaching());
    expect(kindsOf(observed)).toEqual(['mount-succeeded', 'attach-started', 'attach-started']);
    expect(observed.ambiguities).toMatchObject([{ kind: 'order' }]);
  });

  test('a file that is added twice counts once', async () => {
    expect(kindsOf(await read(controller, controller))).toEqual(['attach-started']);
  });
});
