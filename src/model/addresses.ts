import type { Address, Message } from '../engine/outputs.ts';
import type { ClaimEvent } from './api-server/claim.ts';
import type { NodeObjectEvent } from './api-server/node-object.ts';
import type { PodEvent } from './api-server/pod.ts';
import type { SchedulerEvent } from './api-server/scheduler.ts';
import type { Ec2ApiEvent } from './cloud/ec2-api.ts';
import type { InstanceEvent } from './cloud/instance.ts';
import type { AsowEntryEvent } from './controller/asow-entry.ts';
import type { AttachDiskEvent } from './controller/aws/attach-disk.ts';
import type { AttachmentPollEvent } from './controller/aws/attachment-poll.ts';
import type { DetachDiskEvent } from './controller/aws/detach-disk.ts';
import type { DeviceNamesEvent } from './controller/aws/device-names.ts';
import type { SdkEvent } from './controller/aws/sdk.ts';
import type { DesiredStateEvent } from './controller/desired-state.ts';
import type { EvictionQueueEvent } from './controller/eviction-queue.ts';
import type { ManagerEvent } from './controller/manager.ts';
import type { NodeInformerEvent } from './controller/node-informer.ts';
import type { NodeLifecycleEvent } from './controller/node-lifecycle.ts';
import type { NodeSyncEvent } from './controller/node-sync.ts';
import type { PodLifecycleEvent } from './controller/pod-lifecycle.ts';
import type { ReconcilerEvent } from './controller/reconciler.ts';
import type { StatusUpdaterEvent } from './controller/status-updater.ts';
import type { SyncEvent } from './controller/sync.ts';
import type { ZoneStatesEvent } from './controller/zone-states.ts';
import type { AttacherEvent } from './csi/attacher.ts';
import type { CsiOperationEvent } from './csi/csi-operation.ts';
import type { DriverDeleteEvent } from './csi/driver/delete.ts';
import type { DriverDeviceNamesEvent } from './csi/driver/device-names.ts';
import type { DriverPublishEvent } from './csi/driver/publish.ts';
import type { DriverUnpublishEvent } from './csi/driver/unpublish.ts';
import type { DriverWaiterEvent } from './csi/driver/waiter.ts';
import type { NodePluginEvent } from './csi/node-plugin.ts';
import type { ProvisionerEvent } from './csi/provisioner.ts';
import type { SidecarsEvent } from './csi/sidecars.ts';
import type { VaInformerEvent } from './csi/va-informer.ts';
import type { VolumeAttachmentEvent } from './csi/volume-attachment.ts';
import type { FaultEvent } from './fault.ts';
import type { DeviceEvent } from './node/device.ts';
import type { HostEvent } from './node/host.ts';
import type { KubeletEvent } from './node/kubelet.ts';
import type { MountOperationEvent } from './node/mount-operation.ts';
import type { NodeStatusEvent } from './node/node-status.ts';
import type { PodWorkerEvent } from './node/pod-worker.ts';
import type { VolumeManagerEvent } from './node/volume-manager.ts';
import type { SlotEvent } from './operation-slot.ts';
import type { ClaimInformerEvent } from './pv-controller/claim-informer.ts';
import type { DeleteDiskEvent } from './pv-controller/delete-disk.ts';
import type { ReclaimEvent } from './pv-controller/reclaim.ts';
import type { VolumeEvent } from './volume/volume.ts';

function addresses<Accepts extends Message, Names extends readonly string[]>(kind: string) {
  return Object.assign((...names: Names): Address<Accepts> => ({ kind, names }), { kind });
}

type PerVolume = [volume: string];
type PerNode = [node: string];
type PerPair = [volume: string, node: string];

/** Every kind of actor, the names that pick one out, and the messages that it takes. */
export const to = {
  fault: addresses<FaultEvent, [index: string]>('fault'),

  volume: addresses<VolumeEvent, PerVolume>('volume'),
  ec2: addresses<Ec2ApiEvent, []>('ec2-api'),
  instance: addresses<InstanceEvent, PerNode>('instance'),

  pod: addresses<PodEvent, [pod: string]>('pod'),
  nodeObject: addresses<NodeObjectEvent, PerNode>('node-object'),
  claim: addresses<ClaimEvent, PerVolume>('claim'),
  scheduler: addresses<SchedulerEvent, []>('scheduler'),

  manager: addresses<ManagerEvent, []>('controller-manager'),
  nodeInformer: addresses<NodeInformerEvent, PerNode>('node-informer'),
  nodeLifecycle: addresses<NodeLifecycleEvent, PerNode>('node-lifecycle'),
  zoneStates: addresses<ZoneStatesEvent, []>('zone-states'),
  evictionQueue: addresses<EvictionQueueEvent, [zone: string]>('eviction-queue'),
  podLifecycle: addresses<PodLifecycleEvent, [uid: string]>('pod-lifecycle'),
  desiredState: addresses<DesiredStateEvent, PerVolume>('desired-state'),
  asowEntry: addresses<AsowEntryEvent, PerPair>('asow-entry'),
  reconciler: addresses<ReconcilerEvent, PerVolume>('reconciler'),
  controllerSlot: addresses<SlotEvent, PerVolume>('controller-slot'),
  statusUpdater: addresses<StatusUpdaterEvent, PerNode>('status-updater'),
  sync: addresses<SyncEvent, []>('sync'),
  nodeSync: addresses<NodeSyncEvent, PerNode>('node-sync'),
  attachDisk: addresses<AttachDiskEvent, PerVolume>('attach-disk'),
  detachDisk: addresses<DetachDiskEvent, PerVolume>('detach-disk'),
  attachmentPoll: addresses<AttachmentPollEvent, PerVolume>('attachment-poll'),
  deviceNames: addresses<DeviceNamesEvent, PerNode>('device-names'),
  /** One for each caller, which has one call in flight at a time. */
  sdk: addresses<SdkEvent, [callerKind: string, ...callerNames: string[]]>('aws-sdk'),

  claimInformer: addresses<ClaimInformerEvent, PerVolume>('claim-informer'),
  reclaim: addresses<ReclaimEvent, PerVolume>('reclaim'),
  deleteDisk: addresses<DeleteDiskEvent, PerVolume>('delete-disk'),

  volumeAttachment: addresses<VolumeAttachmentEvent, PerPair>('volume-attachment'),
  vaInformer: addresses<VaInformerEvent, PerVolume>('va-informer'),
  csiOperation: addresses<CsiOperationEvent, PerVolume>('csi-operation'),
  sidecars: addresses<SidecarsEvent, []>('csi-controller-pod'),
  attacher: addresses<AttacherEvent, PerPair>('attacher'),
  provisioner: addresses<ProvisionerEvent, PerVolume>('provisioner'),
  driverPublish: addresses<DriverPublishEvent, PerPair>('driver-publish'),
  driverUnpublish: addresses<DriverUnpublishEvent, PerPair>('driver-unpublish'),
  driverDelete: addresses<DriverDeleteEvent, PerVolume>('driver-delete'),
  driverWaiter: addresses<DriverWaiterEvent, [volume: string, node: string, want: 'attached' | 'detached']>(
    'driver-waiter',
  ),
  driverDeviceNames: addresses<DriverDeviceNamesEvent, PerNode>('driver-device-names'),
  driverSdk: addresses<SdkEvent, [callerKind: string, ...callerNames: string[]]>('driver-sdk'),
  nodePlugin: addresses<NodePluginEvent, PerNode>('node-plugin'),

  host: addresses<HostEvent, PerNode>('host'),
  device: addresses<DeviceEvent, PerPair>('device'),
  kubelet: addresses<KubeletEvent, PerNode>('kubelet'),
  nodeStatus: addresses<NodeStatusEvent, PerNode>('node-status'),
  podWorker: addresses<PodWorkerEvent, [uid: string, node: string]>('pod-worker'),
  volumeManager: addresses<VolumeManagerEvent, PerPair>('volume-manager'),
  kubeletSlot: addresses<SlotEvent, PerPair>('kubelet-slot'),
  mountOperation: addresses<MountOperationEvent, PerPair>('mount-operation'),
};
