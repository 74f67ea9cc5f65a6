import { describe, expect, test } from 'vitest';
import { createPod, deletePod, onNode, onVolume } from '../../judge/play.test-support.ts';
import { logsWith } from './logs.test-support.ts';

const PROFILES = {
  3: 'openshift-3.3',
  4: 'openshift-3.4',
  5: 'openshift-3.5',
  9: 'openshift-3.9',
  13: 'openshift-4.1',
  22: 'k8s-1.22',
};

const MOVE = { actions: [deletePod('1s'), createPod('1s', 'node-b')] };
const HELD_BY_HAND = {
  pods: [],
  switches: { 'adc-event-recorder': true },
  actions: [onVolume('1s', 'aws-attach', { node: 'node-a' }), createPod('10s', 'node-b')],
};
const REFUSED = { ...HELD_BY_HAND, switches: { ...HELD_BY_HAND.switches, 'precheck-volume-state': false } };
const SHARED = { actions: [createPod('1s', 'node-b')] };
const FORCED = { actions: [onNode('1s', 'stop-kubelet'), deletePod('2s', 'web-0', { force: true })] };
const EARLY_DELETE = {
  switches: { 'pvc-protection': false },
  actions: [onVolume('1s', 'delete-claim'), deletePod('1m')],
};
const NO_DEVICE = {
  pods: [],
  actions: [createPod('1s', 'node-a')],
  faults: [{ kind: 'udev-lag', lag: '15m', from: '0s' }],
};
const THROTTLED = {
  actions: [deletePod('1s')],
  faults: [{ kind: 'throttle', call: 'DetachVolume', from: '0s', until: '5m' }],
};
const GONE_BY_HAND = { actions: [onVolume('1s', 'aws-detach', { force: true }), deletePod('10s')] };

const SPEC = '"U" (spec.Name: "V")';
const SPOD = `${SPEC} pod "web-1" (UID: "ID")`;
const FROM = 'for volume "V" (UniqueName: "U") from node "node-b"';
const ON = 'for volume "V" (UniqueName: "U") on node "node-a"';
const POD = 'for volume "V" (UniqueName: "U") pod "web-1" (UID: "ID")';
const STATUS_400 = '\n\tstatus code: 400, request id: ';
const IN_USE = `VolumeInUse: VOL is already attached to an instance${STATUS_400}`;
const DANGLING =
  '"Error attaching EBS volume \\"VOL\\"" to instance "I-B" since volume is currently attached to "I-A"';
const UNDELETABLE = `VolumeInUse: Volume VOL is currently attached to I-A${STATUS_400}`;
const DELETE_DANGLING = 'Error deleting EBS volume "VOL" since volume is currently attached to "I-A"';
const FORCE =
  'This volume is not safe to detach, but maxWaitForUnmountDuration 6m0s expired, force detaching';
const NO_PATH = 'not find attached AWS Volume "AWS". Timeout waiting for mount paths to be created';
const quoted = (text) => `Error: ${JSON.stringify(text)}`;

/** Each wording is given for the profiles on either side of a change. Undefined means that there is no such line. */
const LINES = [
  [
    MOVE,
    /AttachVolume (for|started)/,
    {
      5: 'Started AttachVolume for volume "U" to node "node-b"',
      9: `attacherDetacher.AttachVolume started ${FROM} `,
    },
  ],
  [
    MOVE,
    /Attach succeeded/,
    {
      5: `AttachVolume.Attach succeeded for volume ${SPEC} from node "node-b".`,
      9: `AttachVolume.Attach succeeded ${FROM} `,
    },
  ],
  [
    MOVE,
    /DetachVolume (for|started)/,
    {
      5: 'Started DetachVolume for volume "U" from node "node-a"',
      9: `attacherDetacher.DetachVolume started ${ON} `,
    },
  ],
  [
    MOVE,
    /safe to detach/,
    {
      5: `Verified volume is safe to detach for volume ${SPEC} from node "node-a".`,
      9: `Verified volume is safe to detach ${ON} `,
    },
  ],
  [
    MOVE,
    /Detach succeeded/,
    {
      5: `DetachVolume.Detach succeeded for volume ${SPEC} from node "node-a".`,
      9: `DetachVolume.Detach succeeded ${ON} `,
    },
  ],
  [
    MOVE,
    /VerifyController/,
    {
      5: `VerifyControllerAttachedVolume operation started for volume ${SPOD}`,
      9: `operationExecutor.VerifyControllerAttachedVolume started ${POD} `,
    },
  ],
  [
    MOVE,
    /VolumesInUse/,
    {
      5: `Error: Volume ${SPOD} has not yet been added to the list of VolumesInUse in the node's volume status.`,
      9: quoted(`Volume has not been added to the list of VolumesInUse in the node's volume status ${POD} `),
    },
  ],
  [
    SHARED,
    /according to node status/,
    {
      5: `Error: Volume ${SPOD} is not yet attached according to node status.`,
      9: quoted(`Volume not attached according to node status ${POD} `),
    },
  ],
  [
    MOVE,
    /^Controller/,
    {
      5: `Controller successfully attached volume ${SPOD} devicePath: "/dev/xvdbe"`,
      9: expect.stringMatching(
        /^Controller attach succeeded for .* \(UID: "ID"\) device path: "\/dev\/xvd.."$/,
      ),
    },
  ],
  [
    MOVE,
    /entering/i,
    {
      5: `Entering MountVolume.WaitForAttach for volume ${SPOD} DevicePath: "/dev/xvdbe"`,
      9: expect.stringMatching(
        /^MountVolume.WaitForAttach entering for .* \(UID: "ID"\) DevicePath "\/dev\/xvd.."$/,
      ),
    },
  ],
  [
    MOVE,
    /MountDevice/,
    {
      5: `MountVolume.MountDevice succeeded for volume ${SPOD}.`,
      9: `MountVolume.MountDevice succeeded ${POD} `,
    },
  ],
  [
    MOVE,
    /^UnmountDevice/,
    {
      5: `UnmountDevice succeeded for volume ${SPEC}.`,
      9: 'UnmountDevice succeeded for volume "V" …',
    },
  ],
  [
    MOVE,
    /^Volume detached|^Detached/,
    {
      5: undefined,
      9: expect.stringContaining(`Volume detached ${ON} DevicePath "/dev/xvd`),
    },
  ],
  [
    MOVE,
    /^Releasing/,
    {
      3: 'Releasing mount device mapping: ba -> volume VOL',
      4: 'Releasing in-process attachment entry: ba -> volume VOL',
    },
  ],
  [
    MOVE,
    /^Waiting for volume/,
    {
      4: 'Waiting for volume state: actual=detaching, desired=detached',
      5: undefined,
      9: undefined,
      13: 'Waiting for volume "VOL" state: actual=detaching, desired=detached',
    },
  ],
  [
    MOVE,
    /^waitForAttachmentStatus/,
    {
      9: undefined,
      13: 'waitForAttachmentStatus returned non-nil attachment with state=detached: {\n  …\n  State: "detaching",\n  …\n}',
    },
  ],
  [
    MOVE,
    /^Updating status/,
    {
      3: 'Updating status for node "node-a" succeeded. patchBytes: …',
      4: undefined,
      9: undefined,
      13: 'Updating status "…" for node "node-a" succeeded. VolumesAttached: []',
    },
  ],
  [
    HELD_BY_HAND,
    /^Operation.*Error attaching/,
    {
      3: `Error: AttachVolume.Attach failed for volume ${SPEC} from node "node-b" with: Error attaching EBS volume: ${IN_USE}`,
      4: `Error: Failed to attach volume "V" on node "node-b" with: Error attaching EBS volume: ${IN_USE}`,
      9: quoted(`AttachVolume.Attach failed ${FROM} : ${DANGLING}`),
    },
  ],
  [
    REFUSED,
    /^Error attaching/,
    {
      4: `Error attaching volume "AWS": Error attaching EBS volume: ${IN_USE}`,
      5: `Error attaching volume "AWS": … ${IN_USE}`,
      9: `Error attaching volume "AWS" to node "node-b": Error attaching EBS volume "VOL" to instance "I-B": ${JSON.stringify(IN_USE)}. The volume is currently attached to instance "I-A"`,
    },
  ],
  [
    { pods: [], actions: [onVolume('1s', 'aws-attach', { node: 'node-b' }), createPod('10s', 'node-b')] },
    /^Got assignment/,
    {
      13: expect.stringMatching(/^Got assignment call for already-assigned volume: ..@VOL$/),
      22: expect.stringMatching(
        /^Got assignment call for already-assigned volume: ..@VOL, volume status: …$/,
      ),
    },
  ],
  [
    SHARED,
    /Multi-Attach/,
    { 5: undefined, 9: `Multi-Attach error ${FROM} Volume is already used by pods …` },
  ],
  [
    FORCED,
    /maxWaitForUnmount/,
    {
      3: 'Started DetachVolume for volume "U" from node "node-a" due to maxWaitForUnmountDuration expiry.',
      4: `Started DetachVolume for volume "U" from node "node-a". ${FORCE}`,
      9: `attacherDetacher.DetachVolume started ${ON} ${FORCE}`,
    },
  ],
  [
    THROTTLED,
    /^Got RequestLimit/,
    {
      5: undefined,
      9: 'Got RequestLimitExceeded error on AWS request (ec2::DetachVolume)',
    },
  ],
  [
    THROTTLED,
    /Detach failed/,
    {
      5: `Error: DetachVolume.Detach failed for volume ${SPEC} from node "node-a" with: … RequestLimitExceeded: Request limit exceeded.\n\tstatus code: 503, request id: `,
      9: quoted(
        `DetachVolume.Detach failed ${ON} : … RequestLimitExceeded: Request limit exceeded.\n\tstatus code: 503, request id: `,
      ),
    },
  ],
  [
    GONE_BY_HAND,
    /^detach operation/,
    {
      4: 'detach operation was successful. volume "VOL" is already detached from node "node-a".',
      9: undefined,
    },
  ],
  [
    NO_DEVICE,
    /not find/,
    {
      5: `Error: MountVolume.WaitForAttach failed for volume ${SPOD} with: Could ${NO_PATH}.`,
      9: quoted(`MountVolume.WaitForAttach failed ${POD} : Could ${NO_PATH}.`),
      13: quoted(`MountVolume.WaitForAttach failed ${POD} : could ${NO_PATH}`),
    },
  ],
  [
    EARLY_DELETE,
    /is released and/,
    {
      3: 'volume "V" is released and reclaim policy "Delete" will be executed',
      4: undefined,
    },
  ],
  [
    EARLY_DELETE,
    /^Error deleting/,
    {
      4: `Error deleting EBS Disk volume AWS: error deleting EBS volumes: ${UNDELETABLE}`,
      5: `Error deleting EBS Disk volume AWS: … ${UNDELETABLE}`,
      9: `Error deleting EBS Disk volume AWS: ${DELETE_DANGLING}`,
    },
  ],
];

const UNABLE =
  'Warning FailedMount Unable to mount volumes for pod "web-1_default(ID)": timeout expired waiting for volumes to';
const OLD_LIST = 'list of unattached/unmounted volumes=[data]';

const EVENTS = [
  [
    SHARED,
    /^FailedMount Unable/,
    {
      4: `${UNABLE} attach/mount for pod "web-1"/"default". ${OLD_LIST}`,
      5: `${UNABLE} attach/mount for pod "default"/"web-1". ${OLD_LIST}`,
      9: `${UNABLE} attach/mount for pod "default"/"web-1". ${OLD_LIST}`,
      13: `${UNABLE} attach or mount for pod "default"/"web-1". list of unmounted volumes=[data]. list of unattached volumes=[data]`,
      22: 'Warning FailedMount Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data]: timed out waiting for the condition',
    },
  ],
  [
    SHARED,
    /^FailedSync/,
    {
      4: `Warning FailedSync Error syncing pod, skipping: timeout expired waiting for volumes to attach/mount for pod "web-1"/"default". ${OLD_LIST}`,
      5: undefined,
    },
  ],
  [
    SHARED,
    /Multi-Attach/,
    {
      5: undefined,
      9: 'Warning FailedAttachVolume Multi-Attach error for volume "V" Volume is already used by pod(s) web-0',
    },
  ],
  [
    { actions: [deletePod('1s'), createPod('5s', 'node-b')] },
    /Multi-Attach/,
    {
      13: `Warning FailedAttachVolume Multi-Attach error for volume "V" Volume is already exclusively attached to one node and can't be attached to another`,
    },
  ],
  [
    HELD_BY_HAND,
    /Error attaching/,
    {
      3: undefined,
      4: `Warning FailedMount Failed to attach volume "V" on node "node-b" with: Error attaching EBS volume: ${IN_USE}`,
      9: `Warning FailedAttachVolume AttachVolume.Attach failed for volume "V" : ${DANGLING}`,
    },
  ],
  [
    MOVE,
    /^Successful/,
    {
      9: undefined,
      13: 'Normal SuccessfulAttachVolume AttachVolume.Attach succeeded for volume "V"',
    },
  ],
  [
    EARLY_DELETE,
    /^Volume/,
    {
      3: `Warning VolumeFailedDelete Delete of volume "V" failed: error deleting EBS volumes: ${UNDELETABLE}`,
      4: `Warning VolumeFailedDelete … error deleting EBS volumes: ${UNDELETABLE}`,
      5: `Normal VolumeDelete … ${UNDELETABLE}`,
      9: `Warning VolumeFailedDelete … ${DELETE_DANGLING}`,
      13: `Warning VolumeFailedDelete ${DELETE_DANGLING}`,
      22: `Normal VolumeDelete ${DELETE_DANGLING}`,
    },
  ],
];

describe.each([
  ['line', LINES, 'first'],
  ['event', EVENTS, 'event'],
])('the %s', (_, table, finder) => {
  const cases = table.flatMap(([fields, pattern, wordings]) =>
    Object.entries(wordings).map(([minor, wording]) => [pattern.source, minor, { fields, pattern, wording }]),
  );
  test.each(cases)('like /%s/ in 1.%s', (_source, minor, { fields, pattern, wording }) => {
    const logs = logsWith({ ...fields, profile: PROFILES[minor] });
    expect(logs.lines.length).toBeGreaterThan(0);
    expect(logs[finder](pattern)).toEqual(wording);
  });
});
