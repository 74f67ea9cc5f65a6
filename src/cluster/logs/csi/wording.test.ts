import { expect, test } from 'vitest';
import { createPod, onNode, WEB_0 } from '../../../judge/play.test-support.ts';
import { libraryEntry } from '../../../library/index.ts';
import { printed } from '../../terminal/terminal.test-support.ts';
import { CAUTIONS } from '../../../model/log/cautions.ts';
import { logsWith, readLogs } from '../logs.test-support.ts';

const logsOfBug = (name) => readLogs(libraryEntry(name).scenario);
const today = logsOfBug('slow-detach-opens-guard');
const early = logsOfBug('throttled-unpublish');

test.each([
  ['csi-attacher', '"Detaching" VolumeAttachment="VA-A"'],
  ['csi-attacher', '"Attached" VolumeAttachment="VA-B"'],
  ['ebs-plugin', '"ControllerUnpublishVolume: detaching" volumeID="VOL" nodeID="I-A"'],
  ['ebs-plugin', '"Waiting for volume state" volumeID="VOL" actual="detaching" desired="detached"'],
  ['ebs-plugin', '"ControllerPublishVolume: attached" volumeID="VOL" nodeID="I-B" devicePath="/dev/xvdaa"'],
])('in 2026, %s logs %s', (source, message) => {
  expect(today.lines).toContainEqual(expect.objectContaining({ source, message }));
});

test("the driver's error is copied whole into the attacher's log and the pod's event", () => {
  const error = 'rpc error: code = Internal desc = Could not attach volume "VOL" to node "I-B": ';
  expect(today.first(/Error processing/)).toContain(`failed to attach: ${error.replaceAll('"', '\\"')}`);
  expect(today.event(/VolumeInUse/)).toContain(`AttachVolume.Attach failed for volume "V" : ${error}`);
});

test('the guard is worded by its switch', () => {
  expect(today.event(/used by pod/)).toContain('Waiting for detach for volume "V"');
  expect(today.first(/Waiting for detach: /)).toContain('"Waiting for detach: volume is in use by pods"');
  expect(logsOfBug('multi-attach-wait').event(/used by pod/)).toContain('Multi-Attach error for volume "V"');
});

test('the attacher of 2019 writes free text, and its false detach is flagged', () => {
  const line = early.lines.find(({ message }) => message.startsWith('Detached "VA-A" with error'));
  expect(line.caution).toBe(CAUTIONS.detachedWithError);
});

test.each([
  ['DescribeInstances', 'code = NotFound desc = Instance "I-A" not found'],
  ['DescribeVolumes', 'code = Internal desc = Could not get volume with ID "VOL": RequestLimitExceeded'],
])('driver 0.4 words a throttled %s before the attach', (call, error) => {
  const faults = [{ kind: 'throttle', call, from: '0s', until: '1m' }];
  const logs = logsWith({ profile: 'csi-2019', pods: [], actions: [createPod('1s', 'node-a')], faults });
  expect(logs.event(/rpc error/)).toContain(error);
});

test('the taint shows in pod GC and in the detach', () => {
  const { first } = logsWith({
    profile: 'csi-2026',
    pods: [{ ...WEB_0, owner: 'deployment' }],
    actions: [onNode('5s', 'stop-instance'), onNode('9m', 'taint-out-of-service')],
  });
  expect(first(/PodGC/)).toContain('pod="default/web-0"');
  expect(first(/DetachVolume started/)).toContain('node has out-of-service taint, force detaching');
});

test('one volume can have two VolumeAttachments', () => {
  const { index, atMs } = today.run.trace.events.find((event) => event.atMs > 250_000);
  const rows = printed(today.run, { index, atMs }, 'kubectl get volumeattachment --sort-by=.spec.nodeName')
    .split('\n')
    .map((text) => text.split(/ +/).slice(3, 5));
  expect(rows).toEqual([
    ['NODE', 'ATTACHED'],
    ['node-a', 'true'],
    ['node-b', 'false'],
  ]);
});
