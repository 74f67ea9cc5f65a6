import { ANY, before, between, since } from '../../versions/releases.ts';
import { CAUTIONS } from '../log/cautions.ts';
import type { EventKind } from '../log/meanings.ts';
import { always, messagesOf, onlyRead } from '../log/message.ts';
import {
  FOR_POD,
  FROM_1_7,
  FROM_1_20,
  KUBELET_LOG,
  ON_NODE,
  OPERATIONS_FILE,
  POD,
  SPEC,
  TO_1_6,
} from '../log/phrases.ts';

const SPEC_AND_POD = `${SPEC} ${POD}`;
/** What is mounted is kept by the pod's UID, so the lines of an unmount do not have its name. */
const POD_BY_UID = 'pod "{podUid}" (UID: "{podUid}")';
const UNMOUNT_FAILED = `UnmountVolume.TearDown failed for volume "{outer}" (UniqueName: "{unique}") ${POD_BY_UID} :`;
/** kubernetes#103261 and kubernetes#104148. */
const NAMES_THE_POD = since('1.23');
const IN_USE_LIST = "added to the list of VolumesInUse in the node's volume status";
const EXPIRED = 'timeout expired waiting for volumes to';
const STILL_MOUNTED = 'device mount path "…" is still mounted by other references […]';
const STILL_OPEN = 'the device is in use when it was no longer expected to be in use';
const KILLING = '"Killing container with a grace period"';
const OVER_LIMIT = {
  reason: 'VolumeAttachmentLimitExceeded',
  message: 'Node has reached its volume attachment limit, rejecting pod.',
} as const;
const TIMEOUT = { means: 'mount-failed', error: 'timeout', caution: CAUTIONS.mountTimeout } as const;
const FAILED_MOUNT = { log: 'kubelet', event: ['Warning', 'FailedMount'] } as const;

function passed<Step extends 'WaitForAttach' | 'MountDevice' | 'SetUp'>(step: Step, means: EventKind) {
  return {
    means,
    wordings: [
      [ANY, `«MountVolume.${step} succeeded for volume» ${SPEC_AND_POD}.`],
      [FROM_1_7, `MountVolume.${step} succeeded for volume ${FOR_POD}`],
    ],
  } as const;
}

export const KUBELET = messagesOf(
  'kubelet',
  { log: KUBELET_LOG, file: OPERATIONS_FILE },
  {
    rejected: onlyRead(
      { means: 'pod-rejected', error: 'AttachmentLimitExceeded' },
      /Node has reached its volume attachment limit/,
    ),
    claimRefused: onlyRead('claim-unready', /error processing PVC "?(?<claim>[a-z0-9./-]+)/),
    notExpanded: onlyRead(
      'resize-failed',
      /MountVolume\.(?:NodeExpandVolume failed|Setup failed while expanding volume)/,
    ),
    expanded: onlyRead('resize-succeeded', /MountVolume\.NodeExpandVolume succeeded for volume/),
    stillMounted: onlyRead('unmount-awaited', /(?<!un)mounted volumes=\[[^\]]*\]: /),
    changingOwner: onlyRead(
      'ownership-slow',
      /Setting volume ownership for (?:\S*?~(?:csi|aws-ebs|cinder)\/(?<pv>[\w.-]+))?/,
    ),
    pluginCame: onlyRead(
      'plugin-registered',
      /Register new plugin with name: (?:ebs\.csi\.aws\.com|cinder\.csi\.openstack\.org)/,
    ),
    pluginWent: onlyRead(
      'plugin-deregistered',
      /DeRegisterPlugin request for plugin (?:ebs\.csi\.aws\.com|cinder\.csi\.openstack\.org)/,
    ),
    blockMapped: onlyRead('mount-succeeded', /MapVolume\.MapPodDevice succeeded for volume/),
    verifyStarted: {
      means: 'verify-attached-started',
      wordings: [
        [TO_1_6, `«VerifyControllerAttachedVolume operation started» for volume ${SPEC_AND_POD}`],
        [FROM_1_7, `«operationExecutor.VerifyControllerAttachedVolume started» for volume ${FOR_POD}`],
      ],
    },
    notReportedInUse: {
      means: 'verify-attached-failed',
      error: 'not-reported-in-use',
      wordings: [
        [ANY, /has not (?:yet )?been added to the list of VolumesInUse/],
        [TO_1_6, `Volume ${SPEC_AND_POD} has not yet been ${IN_USE_LIST}.`],
        [FROM_1_7, `Volume has not been ${IN_USE_LIST} for volume ${FOR_POD}`],
      ],
    },
    notInNodeStatus: {
      means: 'verify-attached-failed',
      error: 'not-in-node-status',
      wordings: [
        [ANY, /not (?:yet )?attached according to node status/],
        [TO_1_6, `Volume ${SPEC_AND_POD} is not yet attached according to node status.`],
        [FROM_1_7, `Volume not attached according to node status for volume ${FOR_POD}`],
      ],
    },
    verified: {
      means: 'verify-attached-succeeded',
      wordings: [
        [TO_1_6, `«Controller successfully attached volume» ${SPEC_AND_POD} devicePath: "{device}"`],
        [FROM_1_7, `«Controller attach succeeded for volume» ${FOR_POD}device path: "{device}"`],
      ],
    },
    waitsForAttach: {
      means: 'waiting-for-device',
      wordings: [
        [TO_1_6, `«Entering MountVolume.WaitForAttach for volume» ${SPEC_AND_POD} DevicePath: "{device}"`],
        [FROM_1_7, `«MountVolume.WaitForAttach entering for volume» ${FOR_POD}DevicePath "{device}"`],
      ],
    },
    deviceFound: passed('WaitForAttach', 'device-found'),
    attachmentFound: always(
      `MountVolume.WaitForAttach succeeded for volume ${FOR_POD}DevicePath "{attachment}"`,
    ),
    deviceMounted: {
      means: 'device-mounted',
      wordings: [
        ...passed('MountDevice', 'device-mounted').wordings,
        [NAMES_THE_POD, `MountVolume.MountDevice succeeded for volume ${FOR_POD}device mount path "…"`],
      ],
    },
    mounted: passed('SetUp', 'mount-succeeded'),
    mountFailed: {
      means: 'mount-failed',
      wordings: [
        [
          ANY,
          /M(?:ount|ap)Volume\.(?:WaitForAttach|MountDevice|SetUp\w*|MapPodDevice|MapBlockVolume|NewMounter initialization) failed for volume/,
        ],
        [TO_1_6, `{step} failed for volume ${SPEC_AND_POD} with: {error}`],
        [FROM_1_7, `{step} failed for volume ${FOR_POD}: {error}`],
      ],
    },
    mountFailedEvent: always('{step} failed for volume "{pv}" : {error}', FAILED_MOUNT),
    timedOut: {
      ...TIMEOUT,
      wordings: [
        [
          before('1.10'),
          `«${EXPIRED} attach/mount for pod» "{pod}"/"{namespace}". list of unattached/unmounted volumes={unmounted}`,
        ],
        [
          between('1.5', '1.10'),
          `${EXPIRED} attach/mount for pod "{namespace}"/"{pod}". list of unattached/unmounted volumes={unmounted}`,
        ],
        [
          between('1.10', '1.16'),
          `«${EXPIRED} attach or mount for pod» "{namespace}"/"{pod}". list of unmounted volumes={unmounted}. list of unattached volumes={unattached}`,
        ],
        [since('1.16'), /unmounted volumes=\[[^\]]*\], unattached volumes=/],
        [
          since('1.16'),
          'unmounted volumes={unmounted}, unattached volumes={unattached}: timed out waiting for the condition',
        ],
      ],
    },
    timedOutEvent: {
      ...TIMEOUT,
      ...FAILED_MOUNT,
      wordings: [
        [ANY, /Unable to (?:attach or )?mount volumes(?: for pod "|: un)/],
        [ANY, 'Unable to mount volumes for pod "{pod}_{namespace}({podUid})": {error}'],
        [since('1.16'), 'Unable to attach or mount volumes: {error}'],
      ],
    },
    syncFailedEvent: {
      log: 'kubelet',
      event: ['Warning', 'FailedSync'],
      wordings: [[before('1.5'), 'Error syncing pod, skipping: {error}']],
    },
    /** The list of unattached volumes is left open, as the model does not keep it. */
    deadlineExceeded: always(
      'unmounted volumes={unmounted}, unattached volumes=[…], failed to process volumes=[]: context deadline exceeded',
    ),
    /** Known from 1.34. Unlike a timeout, it is posted too. */
    claimUnready: {
      wordings: [
        [
          since('1.34'),
          'unmounted volumes=[…], unattached volumes=[…], failed to process volumes={unready}: error processing PVC {claim}: {why}',
        ],
      ],
    },
    claimUnbound: always('PVC is not bound'),
    claimAbsent: always('failed to fetch PVC from API server: persistentvolumeclaims "{volume}" not found'),
    syncFailed: always('"Error syncing pod, skipping" err="{error}" pod="{podKey}" podUID="{podUid}"', {
      file: 'pod_workers',
      severity: 'E',
      caution: CAUTIONS.mountTimeout,
    }),
    unmountStarted: onlyRead(
      'unmount-started',
      /UnmountVolume (?:operation )?started for volume/,
      /UnmountDevice (?:operation )?started for volume/,
    ),
    unmounted: always(
      `«UnmountVolume.TearDown succeeded for volume» "{unique}" (OuterVolumeSpecName: "{outer}") ${POD_BY_UID}. …`,
      { means: 'unmount-succeeded' },
    ),
    unmountFailed: {
      means: 'unmount-failed',
      wordings: [
        [ANY, /(?:UnmountVolume\.\w+|UnmountDevice|GetDeviceMountRefs check) failed for volume/],
        [ANY, `${UNMOUNT_FAILED} … {error}`],
        [since('1.34'), `${UNMOUNT_FAILED} kubernetes.io/csi: Unmounter.TearDownAt failed: {error}`],
      ],
    },
    unmountDeviceFailed: always(`UnmountDevice failed for volume ${ON_NODE}: {error}`),
    stillReferenced: {
      wordings: [
        [TO_1_6, `GetDeviceMountRefs check failed for volume ${SPEC} with: The ${STILL_MOUNTED}`],
        [FROM_1_7, `GetDeviceMountRefs check failed for volume ${ON_NODE}: The ${STILL_MOUNTED}`],
        [FROM_1_20, `GetDeviceMountRefs check failed for volume ${ON_NODE}: the ${STILL_MOUNTED}`],
      ],
    },
    deviceOpen: {
      wordings: [
        [TO_1_6, `UnmountDevice failed for volume ${SPEC} because ${STILL_OPEN}`],
        [FROM_1_7, `UnmountDevice failed for volume ${ON_NODE}: ${STILL_OPEN}`],
      ],
    },
    deviceUnmounted: {
      means: 'device-unmounted',
      wordings: [
        [ANY, `«UnmountDevice succeeded for volume» ${SPEC}.`],
        [FROM_1_7, 'UnmountDevice succeeded for volume "{pv}" …'],
      ],
    },
    forgot: {
      means: 'kubelet-forgot',
      caution: CAUTIONS.kubeletDetached,
      wordings: [
        [TO_1_6, /Detached volume "kubernetes\.io/],
        [between('1.6', '1.7'), `Detached volume ${SPEC} devicePath: "{device}"`],
        [FROM_1_7, `«Volume detached for volume» ${ON_NODE}DevicePath "{device}"`],
      ],
    },
    /** In 1.21 the reconciler began to quote its messages, and later it added keys. */
    reconcilerLine: {
      file: 'reconciler',
      wordings: [
        [ANY, '{text}'],
        [since('1.21'), '"{text}"'],
        [NAMES_THE_POD, '"{text}"{keys}'],
        [since('1.26'), '"{text}"{keys}', { file: 'reconciler_common' }],
      ],
    },
    mountLine: {
      wordings: [
        [ANY, '{text}'],
        [NAMES_THE_POD, '"{text}" pod="{podKey}"'],
      ],
    },
    ownershipSlow: {
      on: 'ownership-slow',
      file: 'volume_linux',
      severity: 'W',
      wordings: [
        [
          FROM_1_20,
          'Setting volume ownership for … and fsGroup set. If the volume has a lot of files then setting volume ownership could be slow, see https://github.com/kubernetes/kubernetes/issues/69699',
        ],
      ],
    },
    ownershipSlowEvent: {
      on: 'ownership-slow',
      log: 'kubelet',
      event: ['Warning', 'VolumePermissionChangeInProgress'],
      wordings: [
        [
          since('1.34'),
          'Setting volume ownership for {podUid}/volumes/… is taking longer than expected, consider using OnRootMismatch - https://kubernetes.io/docs/tasks/configure-pod-container/security-context/#configure-volume-permission-and-ownership-change-policy-for-pods',
        ],
      ],
    },
    overLimitEvent: always(`${OVER_LIMIT.message} {error}`, {
      log: 'kubelet',
      event: ['Warning', OVER_LIMIT.reason],
    }),
    killing: {
      file: 'kuberuntime_container',
      wordings: [
        [FROM_1_20, 'Killing container "…" with a {seconds} second grace period'],
        [since('1.21'), `${KILLING} … gracePeriod={seconds}`],
        [
          since('1.29'),
          `${KILLING} pod="{podKey}" podUID="{podUid}" containerName="app" containerID="…" gracePeriod={seconds}`,
        ],
      ],
    },
    killingEvent: {
      log: 'kubelet',
      event: ['Normal', 'Killing'],
      wordings: [[FROM_1_20, 'Stopping container app']],
    },
    podSeen: onlyRead(
      'pod-seen',
      /SyncLoop \(ADD, "api"\): "(?<pod>[a-z0-9.-]+)_/,
      /SyncLoop ADD" source="api" pods=\["?(?<pod>[a-z0-9./-]+)/,
      /Status for pod "[^"]+" updated successfully: \(1, \{Phase:Pending/,
    ),
    podDeleted: onlyRead(
      'pod-deleted',
      /SyncLoop \(DELETE, "api"\): "(?<pod>[a-z0-9.-]+)_/,
      /SyncLoop DELETE" source="api" pods=\["?(?<pod>[a-z0-9./-]+)/,
      /reason: 'Killing' Stopping container/,
    ),
    podRemoved: onlyRead(
      { means: 'pod-deleted', state: 'removed' },
      /SyncLoop \(REMOVE, "api"\): "(?<pod>[a-z0-9.-]+)_/,
      /SyncLoop REMOVE" source="api" pods=\["?(?<pod>[a-z0-9./-]+)/,
    ),
    // SyncPod waits for every volume before it makes the sandbox or pulls an image.
    podPrepared: onlyRead('pod-prepared', /reason: '(?:Pulling|Pulled|FailedCreatePodSandBox)'/),
    podStarted: onlyRead('pod-started', /reason: 'Started' (?:Started container|Container started)/),
    started: onlyRead(
      'kubelet-started',
      /Starting Kubelet Volume Manager|reason: 'Starting' Starting kubelet/,
      /systemctl (?:re)?start (?:kubelet|atomic-openshift-node|origin-node)/,
    ),
    stopped: onlyRead(
      'kubelet-stopped',
      /systemctl stop (?:kubelet|atomic-openshift-node|origin-node)/,
      /Stopped (?:kubelet|Kubernetes Kubelet|(?:Atomic )?OpenShift Node|Origin Node)/,
    ),
  },
);

/** The reason and the message in the status of a pod that had no slot for its volume. */
export const OVER_LIMIT_STATUS = {
  reason: always(OVER_LIMIT.reason),
  message: always(`Pod was rejected: ${OVER_LIMIT.message} …`),
};
