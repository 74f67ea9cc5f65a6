import { CAUTIONS } from '../../../cluster/logs/cautions.ts';
import { FROM_1_7, TO_1_6, type Wording } from './wording.ts';

const TIMEOUT = { cause: 'timeout', caution: CAUTIONS.mountTimeout } as const;

export const KUBELET: readonly Wording[] = [
  ['verify-attached-started', /VerifyControllerAttachedVolume operation started/, { era: TO_1_6 }],
  ['verify-attached-started', /operationExecutor\.VerifyControllerAttachedVolume started/, { era: FROM_1_7 }],
  [
    'verify-attached-failed',
    /has not (?:yet )?been added to the list of VolumesInUse/,
    { cause: 'not-reported-in-use' },
  ],
  [
    'verify-attached-failed',
    /not (?:yet )?attached according to node status/,
    { cause: 'not-in-node-status' },
  ],
  ['verify-attached-succeeded', /Controller successfully attached volume/, { era: TO_1_6 }],
  ['verify-attached-succeeded', /Controller attach succeeded for volume/, { era: FROM_1_7 }],
  ['waiting-for-device', /Entering MountVolume\.WaitForAttach for volume/, { era: TO_1_6 }],
  ['waiting-for-device', /MountVolume\.WaitForAttach entering for volume/, { era: FROM_1_7 }],
  ['device-found', /MountVolume\.WaitForAttach succeeded for volume/],
  ['device-mounted', /MountVolume\.MountDevice succeeded for volume/],
  ['mount-succeeded', /MountVolume\.SetUp succeeded for volume/],
  [
    'mount-failed',
    /MountVolume\.(?:WaitForAttach|MountDevice|SetUp|SetUpAt|NewMounter initialization) failed for volume/,
  ],
  ['device-found', /Successfully found attached AWS Volume "/],
  ['mount-failed', /[cC]ould not find attached AWS Volume "/],
  [
    'mount-failed',
    /timeout expired waiting for volumes to attach\/mount for pod/,
    { ...TIMEOUT, era: [null, 9] },
  ],
  [
    'mount-failed',
    /timeout expired waiting for volumes to attach or mount for pod/,
    { ...TIMEOUT, era: [10, 15] },
  ],
  ['mount-failed', /unmounted volumes=\[[^\]]*\], unattached volumes=/, { ...TIMEOUT, era: [16, null] }],
  ['mount-failed', /Unable to (?:attach or )?mount volumes(?: for pod "|: un)/, TIMEOUT],
  ['unmount-started', /UnmountVolume (?:operation )?started for volume/],
  ['unmount-started', /UnmountDevice (?:operation )?started for volume/],
  ['unmount-succeeded', /UnmountVolume\.TearDown succeeded for volume/],
  ['unmount-failed', /(?:UnmountVolume\.\w+|UnmountDevice|GetDeviceMountRefs check) failed for volume/],
  ['device-unmounted', /UnmountDevice succeeded for volume/],
  ['kubelet-forgot', /Detached volume "kubernetes\.io/, { era: TO_1_6, caution: CAUTIONS.kubeletDetached }],
  ['kubelet-forgot', /Volume detached for volume/, { era: FROM_1_7, caution: CAUTIONS.kubeletDetached }],
  ['pod-seen', /SyncLoop \(ADD, "api"\): "(?<pod>[a-z0-9.-]+)_/],
  ['pod-seen', /SyncLoop ADD" source="api" pods=\["?(?<pod>[a-z0-9./-]+)/],
  ['pod-seen', /Status for pod "[^"]+" updated successfully: \(1, \{Phase:Pending/],
  ['pod-deleted', /SyncLoop \(DELETE, "api"\): "(?<pod>[a-z0-9.-]+)_/],
  ['pod-deleted', /SyncLoop DELETE" source="api" pods=\["?(?<pod>[a-z0-9./-]+)/],
  ['pod-deleted', /reason: 'Killing' Stopping container/],
  ['pod-started', /reason: 'Started' (?:Started container|Container started)/],
  ['kubelet-started', /Starting Kubelet Volume Manager|reason: 'Starting' Starting kubelet/],
  ['kubelet-started', /systemctl (?:re)?start (?:kubelet|atomic-openshift-node|origin-node)/],
  ['kubelet-stopped', /systemctl stop (?:kubelet|atomic-openshift-node|origin-node)/],
  ['kubelet-stopped', /Stopped (?:kubelet|Kubernetes Kubelet|(?:Atomic )?OpenShift Node|Origin Node)/],
];
