import { CAUTIONS } from '../../../cluster/logs/cautions.ts';
import { FROM_1_7, TO_1_6, type Wording } from './wording.ts';

const FORCED = { cause: 'unmount-wait-expired', caution: CAUTIONS.forceDetach } as const;

/** The attach/detach controller: its reconciler and its operations. */
export const ATTACH_DETACH: readonly Wording[] = [
  ['panic', /recovered from panic/],
  ['attach-wanted', /Attempting to start AttachVolume for volume/, { era: TO_1_6 }],
  ['attach-wanted', /Starting attacherDetacher\.AttachVolume/, { era: FROM_1_7 }],
  ['attach-started', /Started AttachVolume for volume/, { era: TO_1_6 }],
  ['attach-started', /attacherDetacher\.AttachVolume started/, { era: FROM_1_7 }],
  ['attach-succeeded', /AttachVolume\.Attach succeeded for volume/],
  ['attach-failed', /AttachVolume\.Attach failed for volume "[^"]+" \(spec\.Name/, { era: [null, 3] }],
  ['attach-failed', /AttachVolume\.Attach failed for volume/, { era: FROM_1_7 }],
  ['attach-failed', /Failed to attach volume "[^"]+" on node "[^"]+" with:/, { era: [4, 6] }],
  ['believed-attached', /Volume "[^"]+"\/Node "(?<node>[^"]+)" is attached--touching/, { era: TO_1_6 }],
  ['believed-attached', /Volume attached--touching/, { era: FROM_1_7 }],
  [
    'multi-attach-blocked',
    /Multi-Attach error(?: for volume|: volume is)/,
    { era: FROM_1_7, caution: CAUTIONS.multiAttach },
  ],
  [
    'multi-attach-blocked',
    /Waiting for detach(?: for volume|: volume is)/,
    { era: [33, null], caution: CAUTIONS.multiAttach },
  ],
  ['detach-blocked', /Cannot trigger detach for volume/, { era: [4, 6], cause: 'still-in-use' }],
  [
    'detach-blocked',
    /Cannot detach volume because it is still mounted/,
    { era: FROM_1_7, cause: 'still-in-use' },
  ],
  [
    'force-detach',
    /DetachVolume started: node has out-of-service taint/,
    { ...FORCED, cause: 'out-of-service', era: [24, null] },
  ],
  [
    'force-detach',
    /Started DetachVolume for volume.{1,600}maxWaitForUnmountDuration/,
    { ...FORCED, era: TO_1_6 },
  ],
  [
    'force-detach',
    /attacherDetacher\.DetachVolume started.{1,600}maxWaitForUnmountDuration/,
    { ...FORCED, era: FROM_1_7 },
  ],
  ['detach-started', /Started DetachVolume for volume/, { era: TO_1_6 }],
  ['detach-started', /attacherDetacher\.DetachVolume started/, { era: FROM_1_7 }],
  ['safe-to-detach', /Verified volume is safe to detach/],
  ['detach-succeeded', /DetachVolume\.Detach succeeded for volume/],
  ['detach-failed', /DetachVolume(?:\.Detach)? failed(?: fetching node from API server)? for volume/],
  ['detach-failed', /volume is still in use by node, according to Node status/],
  ['sync-found-missing', /BulkVerifyVolumes failed for node "[^"]+" and volume "/],
  ['sync-found-missing', /VerifyVolumesAreAttached determined volume/],
  ['describe-failed', /BulkVerifyVolumes failed for node "[^"]+" and leaving volume "/],
  ['node-status-written', /Updating status (?:".{0,4000}" )?for node "(?<node>[^"]+)" succeeded/],
  ['controller-started', /Starting [aA]ttach [dD]etach [cC]ontroller/],
];

/** The in-tree AWS provider and volume plugin, which run in the controller's process. */
export const PROVIDER: readonly Wording[] = [
  ['device-assigned', /Assigned mount device (?<device>\w+) -> volume/],
  ['device-released', /Releasing mount device mapping: (?<device>\w+) -> volume/, { era: [null, 3] }],
  ['device-released', /Releasing in-process attachment entry: (?<device>\w+) -> volume/, { era: [4, null] }],
  ['device-already-assigned', /Got assignment call for already-assigned volume: (?<device>\w+)@/],
  ['attachment-polled', /Waiting for volume (?:"[^"]+" )?state: actual=(?<state>\w+)/],
  [
    'attachment-polled',
    /waitForAttachmentStatus returned non-nil attachment with state=detached/,
    { state: 'detached', caution: CAUTIONS.oldPollDump },
  ],
  ['attach-failed', /Error attaching volume "(?:aws:|vol-)/],
  ['attach-failed', /[eE]rror attaching EBS volume(?:: \w| "vol-)/],
  ['detach-failed', /[eE]rror detaching (?:EBS volume|volumeID)(?:: \w| "(?:aws:|vol-))/],
  ['describe-failed', /[eE]rror describing volume "?(?:aws:|vol-)/],
  [
    'already-detached',
    /detach operation was successful\. volume "[^"]+" is already detached/,
    { era: [null, 8] },
  ],
  ['already-detached', /DetachDisk called on non-attached disk/],
  ['throttled', /Got RequestLimitExceeded error on AWS request/],
  ['throttled', /Inserting delay before AWS request/],
];

export const RECLAIM: readonly Wording[] = [
  ['claim-released', /volume "(?<pv>[^"]+)" is released and reclaim policy "(?<state>\w+)" will be executed/],
  [
    'claim-released',
    /Volume is released and reclaim policy will be executed".{0,300}reclaimPolicy="?(?<state>\w+)/,
  ],
  ['pv-phase', /volume "(?<pv>[^"]+)" entered phase "(?<state>\w+)"/],
  ['pv-phase', /Volume entered phase".{0,300}phase="?(?<state>\w+)/],
  ['delete-started', /isVolumeReleased\[(?<pv>[^\]]+)\]: volume is released/],
  ['delete-succeeded', /Successfully deleted EBS Disk volume/],
  ['delete-failed', /Delete of volume "[^"]+" failed/],
  ['delete-failed', /[eE]rror deleting EBS (?:Disk volume (?:aws:|vol-)|volumes: \w|volume "vol-)/],
];

/** Events are matched by their reason, which is put before the message as the controller's own log does. */
export const LIFECYCLE: readonly Wording[] = [
  ['node-not-ready', /Node (?<node>[a-z0-9][\w.-]*?) status is now: NodeNotReady/],
  [
    'node-not-ready',
    /(?:Recording|Recording status change) NodeNotReady event message for node (?<node>[\w.-]+)/,
  ],
  ['node-not-ready', /(?:reason: '|reason="|status=")NodeNotReady/],
  ['node-ready', /Node (?<node>[a-z0-9][\w.-]*?) status is now: NodeReady/],
  ['node-ready', /(?:reason: '|reason="|status=")NodeReady/],
  ['node-deleted', /(?:Deleting|Removing) [nN]ode (?<node>[a-z0-9][\w.-]*?) (?:because it|from Controller)/],
  [
    'node-deleted',
    /[dD]eleting node (?:since it is no longer present in cloud provider|\(no longer present in cloud provider\))(?:: (?<node>[\w.-]+))?/,
  ],
  ['node-deleted', /(?:reason: '|reason=")(?:DeletingNode|RemovingNode)/],
  ['pod-evicted', /Marking for deletion Pod (?<pod>[a-z0-9./-]+)(?: from Node (?<node>[\w.-]+))?/],
  ['pod-evicted', /Deleting all Pods from Node (?<node>[\w.-]*\w)/],
  ['pod-evicted', /Pod (?<pod>[a-z0-9.-]+) has exceeded the grace period for deletion after being evicted/],
  ['pod-evicted', /(?:reason: '|reason=")(?:NodeControllerEviction|DeletingAllPods|TerminatingEvictedPod)/],
  ['pod-deleted', /"(?:Deleting pod|NoExecuteTaintManager is deleting pod|PodGC is force deleting Pod)"/],
  ['pod-deleted', /(?:NoExecuteTaintManager is deleting|PodGC is force deleting) Pod: (?<pod>[a-z0-9./-]+)/],
  ['pod-deleted', /Forced deletion of orphaned Pod (?:(?<pod>[a-z0-9-]+\/[a-z0-9.-]+) )?succeeded/],
];

export const SCHEDULER: readonly Wording[] = [
  ['pod-scheduled', /Successfully assigned (?<pod>[a-z0-9./-]+) to (?<node>[a-z0-9][a-z0-9.-]*[a-z0-9])/],
  ['pod-scheduled', /Successfully bound pod to node/],
];
