import type { SwitchName } from './switches.ts';

/** What is true while each switch is on. It is apart from the switches, since the first screen does not need it. */
export const SWITCH_MEANINGS: Readonly<Record<SwitchName, string>> = {
  'unreport-after-unmount':
    'The volume leaves node status only just before its detach, and returns if the detach fails',
  'detach-from-deleted-node': 'A detach goes ahead when the Node object is gone',
  'shared-attaching-map': 'Device names are reserved across concurrent attaches, and the result is checked',
  'tolerant-attach-poll': 'EC2 is polled every 10 s for 30 min, and ten errors in a row are forgiven',
  'attach-failure-event': 'A failed attach posts a warning on the pod',
  'adc-event-recorder': 'The controller has an event recorder, so posting that warning does not panic',
  'kubelet-reconstruct': 'A restarted kubelet finds leftover mounts on disk',
  'reconstruct-full-volume-id': 'A mount found on disk gets its real volume name back',
  'hold-in-use-until-synced': 'A restarted kubelet leaves volumesInUse alone until it has scanned the disk',
  'refresh-device-path': 'Each attach overwrites the device path that the controller remembers',
  'delete-in-use-stays-released':
    'A delete of a volume that is in use leaves the PV Released instead of Failed',
  'no-force-delete-on-lost-node': 'Pods evicted from a silent node are not force-deleted',
  'attachment-sync': 'The controller periodically drops attachments that the cloud does not list',
  'bulk-attachment-sync': 'That check is one EC2 call instead of one per node',
  'pv-delete-backoff': 'Failed volume deletes back off exponentially',
  'sequential-device-names': 'Device names are handed out in rotation instead of first free',
  'exponential-attach-poll': 'The pause between EC2 polls starts at 10 s and grows by a fifth',
  'keep-asow-while-mounting': 'The kubelet does not forget a volume while it is mounting it',
  'unmount-terminated-pods': 'Volumes are unmounted when the containers exit, not when the Pod object goes',
  'pod-delete-waits-for-unmount': 'A deleted Pod object stays until its volumes are unmounted',
  'lru-device-names': 'The least recently used device name is handed out',
  'rebuild-asow-on-restart': 'A restarted controller relearns attachments from node status',
  'detach-terminated-pods': 'A pod whose containers have exited no longer holds its volumes',
  'multi-attach-guard': 'The controller does not attach a volume that it believes is attached elsewhere',
  'trust-first-not-in-use': 'A node that says "not in use" is believed even if it never said "in use"',
  'precheck-volume-state': 'DescribeVolumes runs before each attach and delete',
  'dangling-volume-repair': 'A volume that the pre-check finds on some node is recorded as attached there',
  'detach-by-volume-lookup': 'A detach first asks EC2 about the volume instead of the instance',
  'taint-on-stuck-attach': 'An attach that times out makes the node unschedulable',
  'detach-propagates-errors': 'A failed lookup fails the detach instead of counting as already detached',
  'detach-missing-volume-ok': 'Detaching a volume that no longer exists succeeds',
  'fast-attach-poll': 'The pause between EC2 polls starts at 1 s and grows by 1.8 times',
  'reconstruct-once': 'A restarted kubelet scans the disk at once instead of every 3 min',
  'pvc-protection': 'A deleted claim stays while a pod uses it, and a deleted PV while it is bound',
  'keep-stopped-nodes': 'A stopped instance still counts as existing, so its Node stays',
  'in-use-covers-pending-mount': 'volumesInUse lists every volume that the kubelet knows, mounted or not',
  'keep-device-path': 'Unmounting a device does not blank the path that the kubelet cached',
  'taint-based-eviction': 'Pods leave a silent node 300 s after it turns NotReady',
  'uncertain-attach': 'A failed attach is recorded as uncertain, so it is retried or undone',
  'backoff-per-operation': 'A failed attach does not delay a detach, nor the reverse',
  'dangling-as-uncertain':
    'A volume that the pre-check finds on some node is recorded as uncertain and not published',
  'fail-attach-if-listed': 'An attach fails at once if the instance already lists the volume',
  'delayed-first-poll': 'The first EC2 poll waits a few seconds, and the pause then doubles from 2 s',
  'repoll-on-stale-attachment': 'A poll that shows the wrong device or instance is repeated',
  'delete-dangling-stays-released':
    'A delete that the pre-check stops leaves the PV Released instead of Failed',
  'idempotent-attach': 'If the instance already lists the volume, one poll decides the attach',
  'keep-report-in-detach-backoff': 'The volume stays in node status while a failed detach backs off',
  'out-of-service-taint':
    'The out-of-service taint skips the wait for an unmount, and force-deletes the pods of a NotReady node',
  'force-detach-unhealthy-only': 'The six-minute timer forces a detach only from a node that is not Ready',
  'uncertain-after-failed-detach':
    'A failed detach leaves the attachment uncertain (also in later patch releases of 1.26 to 1.28)',
  'csi-migration-aws': 'Volumes go through CSI instead of the in-tree EBS code',
  'rebuild-asow-from-va': 'A restarted controller also reads VolumeAttachments, and takes each for uncertain',
  'uncertain-after-detach-error': 'Another name for uncertain-after-failed-detach',
  'honor-pv-reclaim-policy': 'With CSI, a PV deleted before its claim stays until its disk is deleted',
  'scheduler-counts-attachments':
    'A VolumeAttachment that outlives its pod still counts towards the limit of its node',
  'migration-ignores-driver':
    'The controller counts a pod’s migrated volume even if its node has no driver (also in later patch releases of 1.24 to 1.26)',
  'karpenter-waits-for-va':
    'Karpenter terminates an instance only once its VolumeAttachments are gone, as from Karpenter 1.0',
  'attach-limit-fails-pod':
    'A node refreshes its advertised limit, and fails a pod whose attach was refused for lack of a slot (needs driver 1.55)',
  'prestop-waits-for-va':
    'In a graceful shutdown, the node plugin of a drained node waits for its VolumeAttachments to go',
  'rotate-client-token': 'The driver takes a new client token once EC2 has refused the old one',
  'waiting-for-detach-wording': 'The Multi-Attach error reads "Waiting for detach"',
  'disable-force-detach-on-timeout': 'The six-minute timer never forces a detach (a flag, from 1.30)',
  'uncertain-blocks-attach':
    'An uncertain attachment also holds back attaches elsewhere (proposed, never merged)',
  'unpublish-error-retries':
    'The attacher retries every failed detach, instead of taking a final error for detached',
  'delete-waits-for-va': 'The provisioner does not delete a volume that has a VolumeAttachment',
  'unpublish-notfound-ok': 'The driver takes a missing instance, volume or attachment for detached',
  'stale-instance-bailout':
    'The driver stops waiting for an attach that it skipped and that does not read attached',
  'publish-inflight-lock':
    'The driver stops at the deadline of a call, and refuses one that overlaps another',
  'verify-device-serial': 'The node plugin refuses a device whose serial names another volume',
  'remember-bad-device-names': 'A device name that EC2 refused is tried last',
  'waiter-reattaches': 'Before it stops waiting for a skipped attach, the driver sends AttachVolume',
  'bailout-only-if-detached':
    'The driver stops waiting for a skipped attach only if the volume reads detached',
  'cinder-device-by-serial': 'The kubelet finds a disk by its serial, and not by the name that Nova gave it',
  'cinder-attach-waits': 'The attach polls Cinder until the volume is attached, where it used to look once',
  'cinder-missing-is-detached': 'The driver takes a volume or a server that is gone for detached',
  'cinder-lists-published-nodes':
    'The driver lists where each volume is, so the attacher can check that every minute',
  'cinder-unpublish-idempotent': 'The driver takes a volume that is on another server for detached',
  'cinder-detaching-is-underway': 'The driver waits for a volume that is detaching, where it used to fail',
  'abort-stuck-attach': 'The driver detaches a volume that has been attaching for over 90 s',
};
