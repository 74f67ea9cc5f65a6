import type { CloudTraits } from './clouds.ts';
import { cloudOf, profileHas, profileOf, type VersionChoice } from './profiles.ts';
import { isAmong, isOlder, since, type Program } from './releases.ts';
import { SWITCH_NAMES, type SwitchName } from './switches.ts';

/** One change that goes by two names. Setting either sets both. */
const SYNONYMS: Partial<Record<SwitchName, SwitchName>> = {
  'uncertain-after-failed-detach': 'uncertain-after-detach-error',
  'uncertain-after-detach-error': 'uncertain-after-failed-detach',
};

interface CsiConstants {
  /** `csiTimeout`: how long the controller waits on a VolumeAttachment, and the kubelet on a call to the node plugin. */
  readonly controllerWaitMs: number;
  /** The controller polls its cache of VolumeAttachments. Up to 1.20 it watches the one that it waits on. */
  readonly pollsAttachments: boolean;
  /** How long a restarted sidecar waits for its predecessor's lease. */
  readonly leaseMs: number;
  readonly provisionerBackoffCapMs: number;
  /** The provisioner's resync retries a delete that is backing off. Before 2.2, `enqueueVolume` skipped it. */
  readonly provisionerResyncs: boolean;
  /** `ExitOnConnectionLoss`: the sidecar exits when the driver goes away. */
  readonly attacherExitsWithDriver: boolean;
  /** Tries of one EC2 call inside the driver's SDK. */
  readonly sdkTries: number;
  /** `batchDescribeTimeout`: a Describe call has a limit of its own, whatever the caller's deadline. */
  readonly limitsDescribes: boolean;
  /** `ControllerPublishVolume` begins with `IsExistInstance` and `GetDiskByID`. */
  readonly publishPrechecks: boolean;
  /** What the driver's poll makes of an attachment to another instance. One that accepts it also fails on any error. */
  readonly otherAttachment: 'accepted' | 'polled-past' | 'ignored';
  /** The driver has the 52 names from `xvdba`, and not yet the 127 from `xvdaa`. */
  readonly fewDeviceNames: boolean;
  /** The provisioner's `--timeout`. */
  readonly provisionerTimeoutMs: number;
  /** CreateVolume carries a client token. Before 1.2 the driver looked for a disk of that name first. */
  readonly sendsClientToken: boolean;
  /** The driver polls a new disk after 1.25 s and then at growing intervals, where it used to poll every 3 s. */
  readonly pollsCreationEarly: boolean;
  /** The driver deletes a new disk that it did not see become available. */
  readonly deletesUnconfirmedDisk: boolean;
  /** An unclassified error of CreateVolume is `Aborted`, so the provisioner keeps in mind that a disk may exist. */
  readonly abortsFailedCreate: boolean;
  /** The node plugin removes the taint `ebs.csi.aws.com/agent-not-ready`. */
  readonly removesStartupTaint: boolean;
  /** The driver's preStop hook knows the taint of this Karpenter, which was renamed in 1.0. */
  readonly preStopKnowsKarpenter: boolean;
  /** `nodeAllocatableUpdatePeriodSeconds`. */
  readonly limitUpdatePeriodMs: number;
  /** `ReconcileVA`: the driver lists where each volume is, and the attacher holds the VolumeAttachments to that. */
  readonly reconcilesAttachments: boolean;
  /** The Cinder driver passes its caller's deadline on to OpenStack. */
  readonly cancelsCloudCalls: boolean;
  /** The Cinder driver refuses a volume that is on another server, and does not leave that to Nova. */
  readonly refusesOtherHolder: boolean;
  /** After a stage that timed out, the kubelet takes the device for possibly mounted (kubernetes#82492). */
  readonly marksUncertainMounts: boolean;
}

/** What a profile and its switches decide. The machines read this, and never a version. */
export interface Behavior {
  readonly cloud: CloudTraits;
  readonly on: Readonly<Record<SwitchName, boolean>>;
  readonly backoffCapMs: number;
  /** `podAttachAndMountTimeout`. */
  readonly mountTimeoutMs: number;
  /** From 1.9, WaitForAttach also accepts the NVMe link that is named after the volume. */
  readonly findsNvmeLinks: boolean;
  /** OpenShift 4.1 took kubernetes#75213 for the kubelet's operations only. */
  readonly kubeletBackoffPerOperation: boolean;
  /** How pods bound to a missing node are found: by the node controller up to 1.4, then by pod GC. */
  readonly orphanCheckPeriodMs: number;
  readonly orphanQuarantineMs: number;
  /** The flags that follow the release, and that a scenario's timings can set. */
  readonly defaultMs: Readonly<Record<'nodeGracePeriod' | 'attacherTimeout' | 'attacherRetryCap', number>>;
  /** Since kubernetes#106853 the kubelet waits on its cached Node, where it used to fail and back off. */
  readonly kubeletWaitsOnCache: boolean;
  /** The taint manager deletes the pods that do not tolerate a NoExecute taint, whatever the node's condition. */
  readonly evictsOnNoExecute: boolean;
  /** How often the kubelet's populator looks for stopped pods: every 2 s, until that limit lapsed (kubernetes#111982). */
  readonly podRemovalPeriodMs: number;
  /** A mount wait that times out posts FailedMount. Later kubelets only log it. */
  readonly postsMountTimeout: boolean;
  /** `nodeStatusReportFrequency`: with node leases, how seldom a kubelet writes a status that has not changed. */
  readonly unchangedStatusPeriodMs: number | null;
  /** A deleted claim stays until the Pod object goes (kubernetes#67954), and not only until the containers stop. */
  readonly claimAwaitsPodObject: boolean;
  /** The kubelet gives a deleted pod the phase Succeeded or Failed once its containers stop (kubernetes#115331). */
  readonly finishesDeletedPods: boolean;
  /** A mount found on disk is reported in use only if node status lists it: `updateReconstructedFromNodeStatus`. */
  readonly checksFoundMounts: boolean;
  /** UnmountDevice first looks in the mount table for other references to the device. */
  readonly checksMountRefs: boolean;
  /** KEP-2000. */
  readonly shutsDownGracefully: boolean;
  /** A graceful shutdown waits for the pods' unmounts too: `WaitForAllPodsUnmount`. */
  readonly shutdownAwaitsUnmount: boolean;
  /** `WaitForFirstConsumer` is known. Before, every claim is provisioned at once. */
  readonly delaysBinding: boolean;
  /** What shares one allowance of Events: all that a program posts on an object, or each type of that. */
  readonly eventLimit: 'per-object' | 'per-type' | null;
  /** The controller manager then logs with the pid 1. */
  readonly controllerRunsInContainer: boolean;
  /** From Queens, a volume is `reserved` before it is `attaching`, and Nova first looks for a mapping of its own. */
  readonly novaReserves: boolean;
  /** Null for the in-tree code. */
  readonly csi: CsiConstants | null;
}

export function behaviorOf(choice: VersionChoice, switches: Partial<Record<SwitchName, boolean>>): Behavior {
  const { versions, operator, kubeletBackoffPerOperation = false } = profileOf(choice);
  const has = (version: string, program?: Program) => isAmong(versions, since(version, program));
  const cloud = cloudOf(choice);
  const driverHas = (version: string) => cloud.id === 'aws' && has(version, 'driver');
  // Only the two releases that have profiles were read, v1.16.0 and v1.36.0.
  const isLateCinder = cloud.id === 'openstack' && has('1.36', 'driver');
  // The driver's chart sets the sidecars' flags, or else `assets/controller.yaml` of OpenShift's operator does.
  const chartHas = (version: string) => operator === undefined && driverHas(version);
  const operatorHas = (release: string) => operator !== undefined && !isOlder(operator, release);
  const isOn = (name: SwitchName) =>
    switches[name] ?? switches[SYNONYMS[name] ?? name] ?? profileHas(choice, name);
  const on = Object.fromEntries(SWITCH_NAMES.map((name) => [name, isOn(name)])) as Behavior['on'];
  return {
    cloud,
    on,
    novaReserves: has('1.10'),
    backoffCapMs: has('1.7') ? 122_000 : 120_000,
    mountTimeoutMs: has('1.7') ? 123_000 : 120_000,
    findsNvmeLinks: has('1.9'),
    kubeletBackoffPerOperation: on['backoff-per-operation'] || kubeletBackoffPerOperation,
    orphanCheckPeriodMs: has('1.5') ? 20_000 : 5000,
    orphanQuarantineMs: has('1.19') ? 40_000 : 0,
    defaultMs: {
      // kubernetes#126287.
      nodeGracePeriod: has('1.32') ? 50_000 : 40_000,
      attacherTimeout: isLateCinder
        ? 180_000
        : chartHas('1.46')
          ? 360_000
          : chartHas('1.25') || operatorHas('4.14')
            ? 60_000
            : 15_000,
      attacherRetryCap: 300_000,
    },
    kubeletWaitsOnCache: has('1.24'),
    evictsOnNoExecute: has('1.6'),
    podRemovalPeriodMs: has('1.25') ? 100 : 2000,
    postsMountTimeout: !has('1.28'),
    // kubernetes#84007.
    unchangedStatusPeriodMs: has('1.17') ? 300_000 : has('1.14') ? 60_000 : null,
    claimAwaitsPodObject: has('1.12'),
    finishesDeletedPods: has('1.27'),
    checksFoundMounts: has('1.28'),
    checksMountRefs: has('1.5'),
    shutsDownGracefully: has('1.21'),
    shutdownAwaitsUnmount: has('1.32'),
    delaysBinding: has('1.12'),
    eventLimit: has('1.32') ? 'per-type' : has('1.8') ? 'per-object' : null,
    controllerRunsInContainer: has('1.13'),
    csi: on['csi-migration-aws']
      ? {
          controllerWaitMs: has('1.15') ? 120_000 : 15_000,
          pollsAttachments: has('1.21'),
          leaseMs: operatorHas('4.9') ? 137_000 : 15_000,
          provisionerBackoffCapMs: chartHas('1.32') ? 1_800_000 : 300_000,
          provisionerResyncs: has('2.2', 'provisioner'),
          attacherExitsWithDriver: has('2.0', 'attacher'),
          sdkTries: driverHas('1.30') ? 50 : driverHas('0.10') ? 9 : 4,
          limitsDescribes: driverHas('1.29'),
          publishPrechecks: !driverHas('1.20'),
          otherAttachment: driverHas('1.25') ? 'ignored' : driverHas('1.0') ? 'polled-past' : 'accepted',
          fewDeviceNames: !driverHas('1.17'),
          provisionerTimeoutMs: isLateCinder
            ? 180_000
            : chartHas('1.25') || operatorHas('4.14')
              ? 60_000
              : 10_000,
          sendsClientToken: driverHas('1.2'),
          pollsCreationEarly: driverHas('1.31'),
          deletesUnconfirmedDisk: driverHas('0.10') && !driverHas('1.30'),
          abortsFailedCreate: driverHas('1.54'),
          removesStartupTaint: driverHas('1.19'),
          preStopKnowsKarpenter: driverHas(on['karpenter-waits-for-va'] ? '1.36' : '1.29'),
          limitUpdatePeriodMs: operator === undefined ? 10_000 : 600_000,
          reconcilesAttachments: on['cinder-lists-published-nodes'],
          cancelsCloudCalls: isLateCinder,
          refusesOtherHolder: !isLateCinder,
          marksUncertainMounts: has('1.18'),
        }
      : null,
  };
}
