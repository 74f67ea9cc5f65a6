import type { Program, Release } from './releases.ts';

export interface SwitchInfo {
  /** The first release that has it; some are inferred from the merge date. Null if no release has it by default. */
  readonly since: Release | null;
  /** The pull request, as `owner/repo#N`. Behaviour that a feature gate turned on has none. */
  readonly pullRequest?: string;
  /** What is true while it is on. */
  readonly meaning: string;
}

const REPOSITORIES = {
  kubernetes: 'kubernetes/kubernetes',
  attacher: 'kubernetes-csi/external-attacher',
  driver: 'kubernetes-sigs/aws-ebs-csi-driver',
  provisioner: 'kubernetes-csi/external-provisioner',
};

function kubernetes(minor: number): Release {
  return { program: 'kubernetes', version: `1.${minor}` };
}

function changed(program: Program, version: string, pullRequest: number, meaning: string): SwitchInfo {
  return { since: { program, version }, pullRequest: `${REPOSITORIES[program]}#${pullRequest}`, meaning };
}

function upstream(minor: number, pullRequest: number, meaning: string): SwitchInfo {
  return changed('kubernetes', `1.${minor}`, pullRequest, meaning);
}

export const SWITCHES = {
  'unreport-after-unmount': upstream(
    4,
    32242,
    'The volume leaves node status only just before its detach, and returns if the detach fails',
  ),
  'detach-from-deleted-node': upstream(4, 30737, 'A detach goes ahead when the Node object is gone'),
  'shared-attaching-map': upstream(
    4,
    31090,
    'Device names are reserved across concurrent attaches, and the result is checked',
  ),
  'tolerant-attach-poll': upstream(
    4,
    32636,
    'EC2 is polled every 10 s for 30 min, and ten errors in a row are forgiven',
  ),
  'attach-failure-event': upstream(4, 31837, 'A failed attach posts a warning on the pod'),
  'adc-event-recorder': {
    since: kubernetes(4),
    pullRequest: 'openshift/origin#12263',
    meaning: 'The controller has an event recorder, so posting that warning does not panic',
  },
  'kubelet-reconstruct': upstream(4, 27970, 'A restarted kubelet finds leftover mounts on disk'),
  'reconstruct-full-volume-id': upstream(5, 36840, 'A mount found on disk gets its real volume name back'),
  'hold-in-use-until-synced': upstream(
    5,
    33616,
    'A restarted kubelet leaves volumesInUse alone until it has scanned the disk',
  ),
  'refresh-device-path': upstream(
    5,
    33796,
    'Each attach overwrites the device path that the controller remembers',
  ),
  'delete-in-use-stays-released': upstream(
    5,
    31978,
    'VolumeInUse on delete leaves the PV Released instead of Failed',
  ),
  'no-force-delete-on-lost-node': upstream(5, 35235, 'Pods evicted from a silent node are not force-deleted'),
  'attachment-sync': upstream(
    5,
    34859,
    'The controller periodically drops attachments that EC2 does not list',
  ),
  'bulk-attachment-sync': upstream(6, 41306, 'That check is one EC2 call instead of one per node'),
  'pv-delete-backoff': upstream(6, 38339, 'Failed volume deletes back off exponentially'),
  'sequential-device-names': upstream(
    6,
    41455,
    'Device names are handed out in rotation instead of first free',
  ),
  'exponential-attach-poll': upstream(
    6,
    38766,
    'The pause between EC2 polls starts at 10 s and grows by a fifth',
  ),
  'keep-asow-while-mounting': upstream(
    6,
    40417,
    'The kubelet does not forget a volume while it is mounting it',
  ),
  'unmount-terminated-pods': upstream(
    6,
    37228,
    'Volumes are unmounted when the containers exit, not when the Pod object goes',
  ),
  'pod-delete-waits-for-unmount': upstream(
    6,
    41456,
    'A deleted Pod object stays until its volumes are unmounted',
  ),
  'lru-device-names': upstream(7, 44452, 'The least recently used device name is handed out'),
  'rebuild-asow-on-restart': upstream(
    7,
    39732,
    'A restarted controller relearns attachments from node status',
  ),
  'detach-terminated-pods': upstream(
    7,
    45286,
    'A pod whose containers have exited no longer holds its volumes',
  ),
  'multi-attach-guard': upstream(
    7,
    45346,
    'The controller does not attach a volume that it believes is attached elsewhere',
  ),
  'trust-first-not-in-use': upstream(
    9,
    52221,
    'A node that says "not in use" is believed even if it never said "in use"',
  ),
  'precheck-volume-state': upstream(9, 55008, 'DescribeVolumes runs before each attach and delete'),
  'dangling-volume-repair': upstream(
    9,
    55491,
    'A volume that the pre-check finds on some node is recorded as attached there',
  ),
  'detach-by-volume-lookup': upstream(
    9,
    55893,
    'A detach first asks EC2 about the volume instead of the instance',
  ),
  'taint-on-stuck-attach': upstream(9, 55558, 'An attach that times out makes the node unschedulable'),
  'detach-propagates-errors': upstream(
    10,
    59569,
    'A failed lookup fails the detach instead of counting as already detached',
  ),
  'detach-missing-volume-ok': upstream(10, 59756, 'Detaching a volume that no longer exists succeeds'),
  'fast-attach-poll': upstream(10, 56974, 'The pause between EC2 polls starts at 1 s and grows by 1.8 times'),
  'reconstruct-once': upstream(
    10,
    58177,
    'A restarted kubelet scans the disk at once instead of every 3 min',
  ),
  'pvc-protection': {
    since: kubernetes(10),
    meaning: 'A deleted claim stays while a pod uses it, and a deleted PV while it is bound',
  },
  'keep-stopped-nodes': upstream(12, 66835, 'A stopped instance still counts as existing, so its Node stays'),
  'in-use-covers-pending-mount': upstream(
    13,
    71145,
    'volumesInUse lists every volume that the kubelet knows, mounted or not',
  ),
  'keep-device-path': upstream(
    13,
    71074,
    'Unmounting a device does not blank the path that the kubelet cached',
  ),
  'taint-based-eviction': {
    since: kubernetes(13),
    meaning: 'Pods leave a silent node 300 s after it turns NotReady',
  },
  'uncertain-attach': upstream(
    14,
    71276,
    'A failed attach is recorded as uncertain, so it is retried or undone',
  ),
  'backoff-per-operation': upstream(15, 75213, 'A failed attach does not delay a detach, nor the reverse'),
  'dangling-as-uncertain': upstream(
    15,
    78595,
    'A volume that the pre-check finds on some node is recorded as uncertain and not published',
  ),
  'fail-attach-if-listed': upstream(
    17,
    83567,
    'An attach fails at once if the instance already lists the volume',
  ),
  'delayed-first-poll': upstream(
    17,
    84181,
    'The first EC2 poll waits a few seconds, and the pause then doubles from 2 s',
  ),
  'repoll-on-stale-attachment': upstream(
    18,
    85675,
    'A poll that shows the wrong device or instance is repeated',
  ),
  'delete-dangling-stays-released': upstream(
    18,
    86250,
    'A delete that the pre-check stops leaves the PV Released instead of Failed',
  ),
  'idempotent-attach': upstream(
    20,
    93567,
    'If the instance already lists the volume, one poll decides the attach',
  ),
  'keep-report-in-detach-backoff': upstream(
    23,
    104526,
    'The volume stays in node status while a failed detach backs off',
  ),
  'out-of-service-taint': {
    since: kubernetes(26),
    meaning:
      'The out-of-service taint skips the wait for an unmount, and force-deletes the pods of a NotReady node',
  },
  'force-detach-unhealthy-only': upstream(
    25,
    110721,
    'The six-minute timer forces a detach only from a node that is not Ready',
  ),
  'uncertain-after-failed-detach': upstream(
    29,
    120595,
    'A failed detach leaves the attachment uncertain (also in later patch releases of 1.26 to 1.28)',
  ),
  'csi-migration-aws': {
    since: kubernetes(23),
    meaning: 'Volumes go through CSI instead of the in-tree EBS code',
  },
  'rebuild-asow-from-va': upstream(
    21,
    96617,
    'A restarted controller also reads VolumeAttachments, and takes each for uncertain',
  ),
  'uncertain-after-detach-error': upstream(29, 120595, 'Another name for uncertain-after-failed-detach'),
  'honor-pv-reclaim-policy': {
    since: kubernetes(31),
    meaning: 'With CSI, a PV deleted before its claim stays until its disk is deleted',
  },
  'scheduler-counts-attachments': upstream(
    32,
    127757,
    'A VolumeAttachment that outlives its pod still counts towards the limit of its node',
  ),
  'waiting-for-detach-wording': upstream(37, 138837, 'The Multi-Attach error reads "Waiting for detach"'),
  'disable-force-detach-on-timeout': {
    since: null,
    pullRequest: 'kubernetes/kubernetes#120344',
    meaning: 'The six-minute timer never forces a detach (a flag, from 1.30)',
  },
  'uncertain-blocks-attach': {
    since: null,
    pullRequest: 'kubernetes/kubernetes#124334',
    meaning: 'An uncertain attachment also holds back attaches elsewhere (proposed, never merged)',
  },
  'unpublish-error-retries': changed(
    'attacher',
    '1.2.1',
    165,
    'The attacher retries every failed detach, instead of taking a final error for detached',
  ),
  'delete-waits-for-va': changed(
    'provisioner',
    '2.0',
    438,
    'The provisioner does not delete a volume that has a VolumeAttachment',
  ),
  'unpublish-notfound-ok': changed(
    'driver',
    '0.5',
    375,
    'The driver takes a missing instance, volume or attachment for detached',
  ),
  'stale-instance-bailout': changed(
    'driver',
    '1.0',
    801,
    'The driver stops waiting for an attach that it skipped and that does not read attached',
  ),
  'publish-inflight-lock': changed(
    'driver',
    '1.20',
    1621,
    'The driver stops at the deadline of a call, and refuses one that overlaps another',
  ),
  'verify-device-serial': changed(
    'driver',
    '1.27',
    1878,
    'The node plugin refuses a device whose serial names another volume',
  ),
  'remember-bad-device-names': changed(
    'driver',
    '1.27',
    1889,
    'A device name that EC2 refused is tried last',
  ),
  'waiter-reattaches': changed(
    'driver',
    '1.30',
    2005,
    'Before it stops waiting for a skipped attach, the driver sends AttachVolume',
  ),
  'bailout-only-if-detached': changed(
    'driver',
    '1.36',
    2183,
    'The driver stops waiting for a skipped attach only if the volume reads detached',
  ),
  'abort-stuck-attach': changed(
    'driver',
    '1.55',
    2833,
    'The driver detaches a volume that has been attaching for over 90 s',
  ),
} as const satisfies Record<string, SwitchInfo>;

export type SwitchName = keyof typeof SWITCHES;

export const SWITCH_NAMES = Object.keys(SWITCHES).filter((name): name is SwitchName => name in SWITCHES);

/** True for a change to a sidecar or the driver, which an in-tree profile does not have. */
export function isCsiSwitch(name: SwitchName): boolean {
  return (SWITCHES[name].since?.program ?? 'kubernetes') !== 'kubernetes';
}
