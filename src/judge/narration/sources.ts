import type { Purpose } from '../../model/controller/aws/sdk.ts';
import type { About, ActorName, EventKinds } from '../../model/events.ts';
import type { TimingName } from '../../scenario/timings.ts';

/** Where an event comes from upstream, and the timing that says how long it takes to come. */
export interface Source {
  readonly upstream: string | null;
  readonly timing?: TimingName;
}

type Sources<Actor extends ActorName> = Readonly<Record<Exclude<EventKinds[Actor], `call${string}`>, Source>>;

function from(upstream: string | null, timing?: TimingName): Source {
  return { upstream, timing };
}

const CALLERS: Readonly<Record<string, string>> = {
  lookup: 'AttachDisk',
  precheck: 'AttachDisk, checkIfAvailable',
  holder: 'AttachDisk, checkIfAvailable',
  attach: 'AttachDisk',
  'attach-poll': 'AttachDisk, waitForAttachmentStatus',
  'detach-check': 'DetachDisk (from 1.9 checkIfAttachedToNode, before that DiskIsAttached)',
  'detach-lookup': 'DetachDisk',
  detach: 'DetachDisk',
  'detach-poll': 'DetachDisk, waitForAttachmentStatus',
  'delete-precheck': 'DeleteDisk, checkIfAvailable',
  'delete-holder': 'DeleteDisk, checkIfAvailable',
  delete: 'DeleteDisk',
  sync: 'DisksAreAttached, for VerifyVolumesAreAttached',
  'node-check': 'the instance lookup of the node controller',
} satisfies Record<Purpose, string>;

const EC2: Sources<'ec2'> = {
  'attach-done': from(null, 'attach'),
  'detach-done': from(null, 'detach'),
  'delete-done': from(null, 'deleteVolume'),
  'instance-booted': from(null, 'instanceStart'),
  'instance-stopped': from(null, 'instanceStop'),
  'instance-terminated': from(null, 'instanceTerminate'),
};

const CONTROLLER: Sources<'controller'> = {
  'pod-update': from('attachDetachController, ProcessPodVolumes', 'watchLatency'),
  'node-update': from('attachDetachController, processVolumesInUse', 'watchLatency'),
  populate: from('desiredStateOfWorldPopulator, findAndRemoveDeletedPods', 'populatorPhase'),
  reconcile: from('attachdetach reconciler, reconcile'),
  retry: from('attachdetach reconciler, after the backoff of nestedPendingOperations'),
  'unmount-wait-expired': from('attachdetach reconciler, maxWaitForUnmountDuration'),
  'status-write': from('nodeStatusUpdater, UpdateNodeStatuses'),
  'status-written': from('nodeStatusUpdater, UpdateNodeStatuses', 'apiLatency'),
  'node-read': from('operationGenerator, verifyVolumeIsSafeToDetach', 'apiLatency'),
  sync: from('attachdetach reconciler, VerifyVolumesAreAttached', 'syncPhase'),
  'node-monitor': from('the node controller, monitorNodeStatus'),
  'eviction-queue': from('the node controller, RateLimitedTimedQueue'),
  evict: from('the node controller, NoExecuteTaintManager'),
  'va-update': from('the VolumeAttachment informer', 'watchLatency'),
  'va-written': from('csiAttacher, Attach and Detach', 'apiLatency'),
  'va-poll': from('csiAttacher, waitForVolumeAttachDetachStatusWithLister'),
  'va-timeout': from('csiAttacher, csiTimeout'),
  'va-sync': from('csiAttacher, VolumesAreAttached', 'syncPhase'),
  'force-delete': from('the node controller up to 1.4, then pod GC'),
};

const PV_CONTROLLER: Sources<'pv-controller'> = {
  'claim-update': from('PersistentVolumeController, syncVolume', 'watchLatency'),
  'pv-update': from('PersistentVolumeController, syncVolume', 'watchLatency'),
  'pv-written': from('PersistentVolumeController, updateVolumePhase', 'apiLatency'),
  'pv-read': from('PersistentVolumeController, deleteVolumeOperation', 'apiLatency'),
  retry: from('PersistentVolumeController, syncVolume', 'pvResyncPhase'),
};

const API: Sources<'api'> = {
  schedule: from('the scheduler', 'watchLatency'),
  'replace-pod': from('the ReplicaSet or StatefulSet controller', 'apiLatency'),
  'pod-status': from('kubelet status manager, syncPod', 'apiLatency'),
  'delete-pod': from('DELETE of the Pod', 'apiLatency'),
  'register-node': from('Kubelet, registerWithAPIServer', 'apiLatency'),
  'volumes-in-use': from('Kubelet, updateNodeStatus', 'apiLatency'),
  'volumes-attached': from('nodeStatusUpdater, UpdateNodeStatuses', 'apiLatency'),
  'get-node': from('GET of the Node, by the operation generator', 'apiLatency'),
  'node-not-ready': from('the node controller, tryUpdateNodeStatus', 'apiLatency'),
  'taint-node': from('AttachDisk, applyUnSchedulableTaint', 'apiLatency'),
  'delete-node': from('the node controller', 'apiLatency'),
  'release-claim': from('the PVC protection controller, removeFinalizer', 'apiLatency'),
  'pv-phase': from('PersistentVolumeController, updateVolumePhase', 'apiLatency'),
  'create-va': from('csiAttacher, Attach', 'apiLatency'),
  'delete-va': from('csiAttacher, Detach', 'apiLatency'),
  'va-finalizer': from('external-attacher, csiHandler', 'apiLatency'),
  'va-status': from('external-attacher, csiHandler', 'apiLatency'),
  'get-va': from('csiAttacher, WaitForAttach', 'apiLatency'),
  'get-pv': from('PersistentVolumeController, deleteVolumeOperation', 'apiLatency'),
  'delete-pv': from('PersistentVolumeController, deleteVolumeOperation', 'apiLatency'),
};

const KUBELET: Sources<'kubelet'> = {
  'pod-update': from('Kubelet, syncLoop', 'watchLatency'),
  registered: from('Kubelet, registerWithAPIServer', 'apiLatency'),
  reconstruct: from('volumemanager reconciler, reconstructVolume'),
  'containers-started': from('Kubelet, syncPod', 'containerStart'),
  'containers-stopped': from('Kubelet, killPod', 'containerStop'),
  'mount-timeout': from('volumeManager, WaitForAttachAndMount'),
  'pod-retry': from('podWorkers, managePodLoop'),
  populate: from('volumemanager populator, findAndRemoveDeletedPods'),
  reconcile: from('volumemanager reconciler, reconcile'),
  retry: from('volumemanager reconciler, after the backoff of nestedPendingOperations'),
  'node-read': from('operationGenerator, VerifyControllerAttachedVolume', 'apiLatency'),
  'node-update': from("the kubelet's Node informer", 'watchLatency'),
  'va-read': from('csiAttacher, WaitForAttach', 'apiLatency'),
  'plugin-registered': from('the plugin manager, NodeGetInfo', 'pluginStart'),
  'link-removed': from(null),
  'device-appears': from(null),
  'device-found': from('awsElasticBlockStoreAttacher, WaitForAttach'),
  'device-timeout': from('awsElasticBlockStoreAttacher, WaitForAttach'),
  mount: from('operationGenerator, MountVolume', 'mount'),
  unmount: from('operationGenerator, UnmountVolume', 'unmount'),
  'unmount-device': from('operationGenerator, UnmountDevice', 'unmount'),
  'status-update': from('Kubelet, updateNodeStatus', 'statusUpdatePhase'),
  'status-updated': from('volumeManager, MarkVolumesAsReportedInUse', 'apiLatency'),
};

const ATTACHER: Sources<'attacher'> = {
  elected: from('external-attacher, leader election'),
  'va-update': from('external-attacher, syncVA', 'watchLatency'),
  'va-written': from('external-attacher, csiHandler', 'apiLatency'),
  'rpc-reply': from('external-attacher, csiAttach and csiDetach', 'apiLatency'),
  deadline: from('external-attacher, --timeout'),
  retry: from('external-attacher, syncVA'),
  resync: from('external-attacher, shouldEnqueueVAChange'),
};

const PROVISIONER: Sources<'provisioner'> = {
  'pv-update': from('external-provisioner, syncVolume', 'watchLatency'),
  'rpc-reply': from('external-provisioner, deleteVolumeOperation', 'apiLatency'),
  retry: from('external-provisioner, syncVolume'),
  resync: from('external-provisioner, enqueueVolume'),
  elected: from('external-provisioner, leader election'),
};

const DRIVER_CALLS: Readonly<Record<string, string>> = {
  publish: 'ControllerPublishVolume',
  unpublish: 'ControllerUnpublishVolume',
  delete: 'DeleteVolume',
};

export function sourceOf(about: About, usesCsi: boolean): Source {
  if (about.actor === 'user' || about.actor === 'fault') return from(null);
  if (about.kind === 'call-timeout') return from("the EBS driver's batchDescribeTimeout");
  if (about.kind === 'call' || about.kind === 'call-delayed' || about.kind === 'call-reply') {
    const purpose = about.detail?.replace(/-retry$/, '') ?? '';
    const name = CALLERS[purpose] ?? '';
    const inDriver =
      purpose === 'precheck'
        ? 'ControllerPublishVolume'
        : name.replace('waitForAttachmentStatus', 'WaitForAttachmentState');
    const caller =
      usesCsi && purpose !== 'node-check'
        ? `the EBS driver's ${inDriver}`
        : purpose === 'node-check'
          ? name
          : `the AWS provider's ${name}`;
    return from(caller, about.actor === 'ec2' || about.kind === 'call-reply' ? 'ec2Latency' : undefined);
  }
  switch (about.actor) {
    case 'ec2':
      return EC2[about.kind];
    case 'controller':
      return CONTROLLER[about.kind];
    case 'pv-controller':
      return PV_CONTROLLER[about.kind];
    case 'attacher':
      return ATTACHER[about.kind];
    case 'driver':
      return from(`the EBS driver's ${DRIVER_CALLS[about.detail ?? '']}`, 'apiLatency');
    case 'provisioner':
      return PROVISIONER[about.kind];
    case 'api':
      return API[about.kind];
    case 'kubelet':
      return KUBELET[about.kind];
  }
}
