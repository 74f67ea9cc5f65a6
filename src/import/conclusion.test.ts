import { describe, expect, test } from 'vitest';
import { conclusionOf } from './conclusion.ts';
import { inquire, MOUNT_TIMEOUT, paste, pendingPod, sample } from './inquire.test-support.ts';

const DISK = 'vol-0c4d5e6f708192a3b';
const [HERE, THERE] = ['i-0aa11bb22cc33dd44', 'i-0ee55ff66aa77bb88'];
const overviewOf = async (...sources) => (await inquire(...sources)).overview();

const node = (name, instance) =>
  JSON.stringify({
    kind: 'Node',
    metadata: { name },
    spec: { providerID: instance && `aws:///us-east-1a/${instance}` },
    status: { volumesAttached: [{ name: `kubernetes.io/aws-ebs/${DISK}`, devicePath: '/dev/xvdba' }] },
  });
const ec2 = (InstanceId, Device = '/dev/xvdba') =>
  JSON.stringify({
    VolumeId: DISK,
    Attachments: InstanceId ? [{ InstanceId, Device, State: 'attached' }] : [],
  });

describe('snapshots', () => {
  test.each([
    [
      'EC2 has it attached nowhere',
      ec2(),
      ['node-status', 'aws'],
      'as attached to node-a, but the node cannot get at it',
    ],
    [
      `EC2 has it on ${THERE}`,
      ec2(THERE),
      ['node-status', 'aws'],
      `attached to ${THERE}, so it cannot go to node-a`,
    ],
    [
      'EC2 has it as xvdbc',
      ec2(HERE, '/dev/xvdbc'),
      ['node-status', 'aws'],
      'node-a uses another device name',
    ],
    [
      'node status has the volume attached on node-b',
      node('node-b', THERE),
      ['node-status'],
      'The snapshots disagree',
    ],
  ])('disagree with node status when %s', async (words, other, views, conclusion) => {
    const overview = await overviewOf(paste(node('node-a', HERE), other));
    expect(overview.worries.disagreements).toEqual([expect.stringContaining(`, but ${words}`)]);
    expect(conclusionOf(overview)).toContain(conclusion);
    expect(overview.volume.troubled).toBe(true);
    const marked = overview.observedRun.beliefs.filter(({ logs }) => logs.some(({ finding }) => finding));
    expect(marked.map(({ view }) => view)).toEqual(views);
  });

  test.each([HERE, undefined])('agree if the instance is the node’s, or may be (%s)', async (instance) => {
    const overview = await overviewOf(paste(node('node-a', instance), ec2(HERE)));
    expect(conclusionOf(overview)).toContain('nothing going wrong');
  });

  test('a stuck pod or an unread warning is never called nothing', async () => {
    const warning = 'Warning  Eclipsed  1m  default-scheduler  The moon is in the way.';
    expect(conclusionOf(await overviewOf(pendingPod(warning)))).toMatch(
      /^Pod shop-0 is Pending, and the warning at paste:10 was not understood/,
    );
    const error = 'E0304 10:00:00.100000 1 disks.go:7] the moon is full';
    expect(conclusionOf(await overviewOf(paste(node('node-a', HERE), error)))).toMatch(
      /^The warning at paste:2/,
    );
  });

  test('the pods of one listing hold side by side', async () => {
    const { observedRun } = await overviewOf(sample('events-json-lines'));
    expect(observedRun.beliefs[0].logs.at(-1).label).toMatch(
      /b9xwd \(ContainerCreating\), .*zt4lk \(Terminating\)/,
    );
  });
});

test('a failure that a success follows is told as such, and without the success it is a cause', async () => {
  const whole = sample('journald-two-time-zones');
  const passed = await overviewOf(whole);
  expect(conclusionOf(passed)).toMatch(/^An attach fails \(VolumeInUse\), but that passes: later /);
  expect([passed.causes, passed.volume.troubled]).toEqual([[], false]);
  const cut = await overviewOf(paste(...whole.content.split('\n').slice(12, 15)));
  expect(cut.causes).toMatchObject([{ id: 'attached-elsewhere', isOver: false }]);
});

test('an empty file is called empty', async () => {
  const { sources } = await overviewOf({ name: 'kubelet.log', content: '' });
  expect(sources).toMatchObject([{ refusal: expect.stringContaining('empty') }]);
});

test('the AWS lane keeps its states when short, and does not guess who holds a volume in use', async () => {
  const { observedRun } = await overviewOf(sample('cloudtrail-newest-first'));
  const { logs } = observedRun.beliefs.find(({ view }) => view === 'aws');
  expect(logs.map(({ shortLabel }) => shortLabel)).toEqual([
    'attached',
    'detaching',
    'holder unknown',
    'attaching',
  ]);
  expect(logs[1].shorter).toContain('detaching on i-0a4f0…');
});

test('times that were moved to UTC are reported, and days are given only if there are several', async () => {
  const zoned = await overviewOf(sample('journald-two-time-zones'));
  expect(zoned.ambiguities).toMatchObject([
    { kind: 'zone', message: expect.stringContaining('9 h earlier') },
  ]);
  expect(zoned.observedRun.zone).toBe('utc');
  expect(new Set(zoned.observedRun.marks.map(({ day }) => day))).toEqual(new Set([null]));
  const { observedRun } = await overviewOf(sample('structured-klog-new-year'));
  expect([observedRun.zone, observedRun.marks[0].day, observedRun.marks.at(-1).day]).toEqual([
    'unknown',
    'Dec 31',
    'Jan 1',
  ]);
});

test('the next commands use the namespace and the claim of a described pod', async () => {
  const { nextSteps } = await overviewOf(pendingPod(MOUNT_TIMEOUT));
  expect(nextSteps[0].command).toBe('kubectl get pvc stock-shop-0 -n retail');
});

test('nodes that are named after their instances are told apart, and go into commands', async () => {
  const [here, there] = [HERE, THERE].map((instance) => `${instance}.eu-west-1.compute.internal`);
  const { worries } = await overviewOf(paste(node(here), node(there)));
  expect(worries.disagreements).toHaveLength(1);

  const attachment = (nodeName, status) =>
    JSON.stringify({
      kind: 'VolumeAttachment',
      metadata: { name: `csi-${nodeName}` },
      spec: { nodeName, source: { persistentVolumeName: 'pv-1' } },
      status,
    });
  const full = { attachError: { message: 'AttachmentLimitExceeded' } };
  const { causes } = await overviewOf(paste(attachment(here, full), attachment(there, {})));
  expect(causes[0].settle.command).toBe(`kubectl get csinode ${here} -o yaml`);
});

test('the success that ends a setback is one that is known to follow it', async () => {
  const pv = 'pvc-5f0c2a9e-7b1d-4c3e-9a60-2d8e4f1b7c35';
  const { worries } = await overviewOf(
    paste(
      `I0501 10:00:00.250000       1 operation_generator.go:1] AttachVolume.Attach succeeded for volume "${pv}"`,
    ),
    pendingPod(
      `Warning  FailedMount  70s  kubelet  MountVolume.SetUp failed for volume "${pv}" : exit status 32`,
      'Normal  Started  60s  kubelet  Started container shop',
    ),
  );
  expect(worries.recovery).toBe('a pod starts');
});

test('of the failures of other kinds of volume, the first is named', async () => {
  const fails = (volume, why) =>
    `Warning  FailedMount  1m  kubelet  MountVolume.SetUp failed for volume "${volume}" : ${why}`;
  const { worries } = await overviewOf(
    paste(fails('settings', 'exit status 32'), fails('tls', 'secret "tls" not found')),
  );
  expect(worries.foreignFailure).toBe('paste:1');
});
