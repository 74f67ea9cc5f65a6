// What a real log line can mean, whoever wrote it and in whichever release.

export type EventKind =
  | 'attach-started'
  /** Nova has accepted the request, which a line words as if it were done. */
  | 'attach-accepted'
  | 'detach-accepted'
  | 'attach-succeeded'
  | 'attach-failed'
  | 'detach-started'
  | 'detach-succeeded'
  | 'detach-failed'
  /** Stands in place of `detach-started`. */
  | 'force-detach'
  | 'multi-attach-blocked'
  /** The kubelet's check of node status. */
  | 'verify-attached-started'
  | 'verify-attached-succeeded'
  | 'verify-attached-failed'
  | 'device-assigned'
  | 'device-released'
  /** "Got assignment call for already-assigned volume": EC2 lists the volume on the instance already. */
  | 'device-already-assigned'
  /** `MountVolume.WaitForAttach` begins, with the path that it will look for. */
  | 'waiting-for-device'
  | 'device-found'
  /** `MountDevice`, the node's one global mount. */
  | 'device-mounted'
  /** `SetUp`, the pod's mount. */
  | 'mount-succeeded'
  /** Also the kubelet's general timeout, which has the error `timeout`. */
  | 'mount-failed'
  | 'unmount-started'
  /** `TearDown`, the pod's mount. */
  | 'unmount-succeeded'
  | 'unmount-failed'
  | 'device-unmounted'
  /** "Volume detached": the kubelet drops the volume from its own cache. */
  | 'kubelet-forgot'
  /** The controller would start an attach now, if no other operation or backoff were in the way. */
  | 'attach-wanted'
  /** "attached--touching": the controller believes that the volume is on the node, and that a pod there wants it. */
  | 'believed-attached'
  /** The controller will not detach yet, since the node reports the volume in use. */
  | 'detach-blocked'
  | 'safe-to-detach'
  /** No DetachVolume was sent, or EC2 answered that there was nothing to detach. */
  | 'already-detached'
  /** A poll of EC2 that saw `state`. */
  | 'attachment-polled'
  | 'describe-failed'
  /** The periodic sync did not find the volume on the node, and removed the controller's entry. */
  | 'sync-found-missing'
  /** The controller wrote `volumesAttached`. One event for each volume listed, or one with no volume. */
  | 'node-status-written'
  | 'delete-started'
  | 'delete-succeeded'
  | 'delete-failed'
  /** The claim is gone, and the reclaim policy in `state` will be carried out. */
  | 'claim-released'
  /** The PV entered the phase in `state`. */
  | 'pv-phase'
  /** The claim is being deleted, and stays because a pod uses it. */
  | 'claim-kept'
  | 'claim-freed'
  /** At high verbosity the PV controller says so again at every resync. */
  | 'claim-bound'
  /** The kubelet cannot get from a pod's claim to a PV, or the claim has lost its PV. */
  | 'claim-unready'
  /** A WaitForFirstConsumer claim has no pod yet. */
  | 'consumer-awaited'
  /** The PV controller leaves the claim to an external provisioner. */
  | 'provision-awaited'
  | 'provision-started'
  | 'provision-succeeded'
  | 'provision-failed'
  | 'resize-succeeded'
  | 'resize-failed'
  /** The kubelet is still changing the owner of the files, for an `fsGroup`. */
  | 'ownership-slow'
  /** The kubelet's wait for a stopped pod's volumes to be unmounted has run out. */
  | 'unmount-awaited'
  | 'throttled'
  /** An error of the driver that names no operation. */
  | 'call-failed'
  /** A client of the API server held one of its own requests back. */
  | 'client-throttled'
  | 'plugin-registered'
  | 'plugin-deregistered'
  | 'sidecar-disconnected'
  /** The controller cannot translate a migrated volume, and passes over its pod. */
  | 'pod-skipped'
  | 'node-draining'
  /** Karpenter, or the driver's preStop hook, waits for a node's VolumeAttachments to go. */
  | 'detach-awaited'
  | 'spot-notice'
  | 'node-shutdown'
  | 'evictions-stopped'
  | 'eviction-refused'
  | 'node-not-ready'
  | 'node-ready'
  | 'node-deleted'
  | 'instance-stopped'
  | 'instance-terminated'
  | 'pod-scheduled'
  | 'schedule-failed'
  /** The kubelet fails a pod that has no slot for its volume. */
  | 'pod-rejected'
  /** The kubelet hears of a pod. */
  | 'pod-seen'
  | 'pod-prepared'
  | 'pod-started'
  /** Its `state` is `tainted` if that is for its node's taint. */
  | 'pod-evicted'
  /** It is told to stop. With the `state` `removed`, its object is gone. */
  | 'pod-deleted'
  | 'controller-started'
  | 'kubelet-started'
  | 'kubelet-stopped'
  | 'panic';

/** EC2's error codes keep their own spelling, and an error that the model has too keeps the model's name. */
export type LoggedError =
  | 'VolumeInUse'
  | 'RequestLimitExceeded'
  | 'IncorrectState'
  | 'InvalidVolume.NotFound'
  | 'InvalidVolume.ZoneMismatch'
  | 'InvalidInstanceID.NotFound'
  | 'InvalidAttachment.NotFound'
  | 'AttachmentLimitExceeded'
  | 'UnauthorizedOperation'
  | 'IdempotentParameterMismatch'
  /** OpenStack's refusals, and the errors of its clients. */
  | 'no-such-volume'
  | 'no-such-server'
  | 'no-such-mapping'
  | 'server-busy'
  | 'over-quota'
  | 'mapped-here'
  | 'mapped-elsewhere'
  | 'wrong-status'
  | 'too-many-disks'
  | 'forbidden'
  | 'no-reply'
  | 'held-elsewhere'
  | 'not-listed'
  | 'not-in-use'
  | 'wait-timeout'
  /** From STS or KMS. */
  | 'AccessDenied'
  | 'no-credentials'
  /** The SDK could not reach AWS, or gave a call up at its deadline. */
  | 'RequestError'
  | 'RequestCanceled'
  /** The driver says this of the volume when it is the instance that is missing, too. */
  | 'not-found'
  | 'no-device-name'
  | 'no-csi-node'
  | 'plugin-down'
  | 'va-timeout'
  | 'va-missing'
  | 'va-being-deleted'
  | 'pv-terminating'
  | 'pv-deleted'
  | 'wrong-serial'
  | 'device-open'
  | 'still-referenced'
  /** The scheduler's reasons, and the kubelet's about a claim. */
  | 'no-slot'
  | 'other-zone'
  | 'claim-unbound'
  | 'claim-absent'
  | 'claim-deleted'
  /** `InvalidParameterValue`: "Attachment point … is already in use". */
  | 'device-in-use'
  /** A check found the volume on `otherNode`, so no AttachVolume or DeleteVolume was sent. */
  | 'dangling'
  /** A VolumeAttachment still exists, or Cinder still lists an attachment. */
  | 'still-attached'
  /** Node status lists the volume in `volumesInUse`. */
  | 'still-in-use'
  | 'still-attaching'
  /** The driver waited for an attach, and EC2 showed none. */
  | 'still-detached'
  | 'not-reported-in-use'
  | 'not-in-node-status'
  /** The device never appeared at the path, or is no longer there. */
  | 'device-not-found'
  | 'empty-device-path'
  | 'device-mismatch'
  | 'node-not-found'
  | 'call-in-flight'
  /** Of one gRPC call. */
  | 'deadline-exceeded'
  /** Of a forced detach: the six minutes ran out, or the node has the taint. */
  | 'unmount-wait-expired'
  | 'out-of-service'
  | 'timeout'
  | 'unavailable'
  | 'other';

export type Speaker =
  /** The attach/detach controller, with the in-tree cloud provider. */
  | 'controller'
  | 'pv-controller'
  /** The node lifecycle, taint eviction and pod garbage collection controllers. */
  | 'node-controller'
  | 'scheduler'
  | 'kubelet'
  | 'attacher'
  | 'provisioner'
  | 'resizer'
  /** kubectl or Karpenter. */
  | 'drainer'
  | 'driver'
  /** A refusal of Nova's or Cinder's, with no known words of Kubernetes or of a driver around it. */
  | 'unknown-caller'
  /** CloudTrail. */
  | 'ec2';
