export interface SwitchInfo {
  /** The N of the first Kubernetes 1.N that has it. Some are inferred from the merge date. */
  readonly minor: number;
  /** The pull request, as `owner/repo#N`. Behaviour that a feature gate turned on has none. */
  readonly pullRequest?: string;
  /** What is true while it is on. */
  readonly meaning: string;
}

function upstream(minor: number, pullRequest: number, meaning: string): SwitchInfo {
  return { minor, pullRequest: `kubernetes/kubernetes#${pullRequest}`, meaning };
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
    minor: 4,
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
    minor: 10,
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
  'taint-based-eviction': { minor: 13, meaning: 'Pods leave a silent node 300 s after it turns NotReady' },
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
    minor: 24,
    meaning: 'The out-of-service taint removes pods and skips the wait for an unmount',
  },
  'force-detach-unhealthy-only': upstream(
    25,
    110721,
    'The six-minute timer forces a detach only from a node that is not Ready',
  ),
  'uncertain-after-failed-detach': upstream(26, 120595, 'A failed detach leaves the attachment uncertain'),
} as const satisfies Record<string, SwitchInfo>;

export type SwitchName = keyof typeof SWITCHES;

export const SWITCH_NAMES = Object.keys(SWITCHES).filter((name): name is SwitchName => name in SWITCHES);
