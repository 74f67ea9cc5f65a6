import type { ActorKind } from '../engine/actor-kind.ts';
import { claimActor } from './api-server/claim.ts';
import { nodeObjectActor } from './api-server/node-object.ts';
import { podActor } from './api-server/pod.ts';
import { schedulerActor } from './api-server/scheduler.ts';
import { ec2ApiActor } from './cloud/ec2-api.ts';
import { instanceActor } from './cloud/instance.ts';
import type { Config } from './config.ts';
import { asowEntryActor } from './controller/asow-entry.ts';
import { attachDiskActor } from './controller/aws/attach-disk.ts';
import { attachmentPollActor } from './controller/aws/attachment-poll.ts';
import { detachDiskActor } from './controller/aws/detach-disk.ts';
import { deviceNamesActor } from './controller/aws/device-names.ts';
import { driverSdkActor, sdkActor } from './controller/aws/sdk.ts';
import { desiredStateActor } from './controller/desired-state.ts';
import { evictionQueueActor } from './controller/eviction-queue.ts';
import { managerActor } from './controller/manager.ts';
import { nodeInformerActor } from './controller/node-informer.ts';
import { nodeLifecycleActor } from './controller/node-lifecycle.ts';
import { nodeSyncActor } from './controller/node-sync.ts';
import { podLifecycleActor } from './controller/pod-lifecycle.ts';
import { reconcilerActor } from './controller/reconciler.ts';
import { statusUpdaterActor } from './controller/status-updater.ts';
import { syncActor } from './controller/sync.ts';
import { zoneStatesActor } from './controller/zone-states.ts';
import { attacherActor } from './csi/attacher.ts';
import { csiOperationActor } from './csi/csi-operation.ts';
import { driverDeleteActor } from './csi/driver/delete.ts';
import { driverDeviceNamesActor } from './csi/driver/device-names.ts';
import { driverPublishActor } from './csi/driver/publish.ts';
import { driverUnpublishActor } from './csi/driver/unpublish.ts';
import { driverWaiterActor } from './csi/driver/waiter.ts';
import { nodePluginActor } from './csi/node-plugin.ts';
import { provisionerActor } from './csi/provisioner.ts';
import { sidecarsActor } from './csi/sidecars.ts';
import { vaInformerActor } from './csi/va-informer.ts';
import { volumeAttachmentActor } from './csi/volume-attachment.ts';
import { faultActor } from './fault.ts';
import { deviceActor } from './node/device.ts';
import { hostActor } from './node/host.ts';
import { kubeletActor } from './node/kubelet.ts';
import { mountOperationActor } from './node/mount-operation.ts';
import { nodeStatusActor } from './node/node-status.ts';
import { podWorkerActor } from './node/pod-worker.ts';
import { volumeManagerActor } from './node/volume-manager.ts';
import { controllerSlotActor, kubeletSlotActor } from './operation-slot.ts';
import { claimInformerActor } from './pv-controller/claim-informer.ts';
import { deleteDiskActor } from './pv-controller/delete-disk.ts';
import { reclaimActor } from './pv-controller/reclaim.ts';
import { volumeActor } from './volume/volume.ts';
import type { Cluster } from './wiring.ts';

const FACTORIES: readonly ((config: Config) => ActorKind<Cluster>)[] = [
  faultActor,
  volumeActor,
  ec2ApiActor,
  instanceActor,
  podActor,
  nodeObjectActor,
  claimActor,
  schedulerActor,
  managerActor,
  nodeInformerActor,
  nodeLifecycleActor,
  zoneStatesActor,
  evictionQueueActor,
  podLifecycleActor,
  desiredStateActor,
  asowEntryActor,
  reconcilerActor,
  controllerSlotActor,
  statusUpdaterActor,
  syncActor,
  nodeSyncActor,
  attachDiskActor,
  detachDiskActor,
  attachmentPollActor,
  deviceNamesActor,
  sdkActor,
  claimInformerActor,
  reclaimActor,
  deleteDiskActor,
  hostActor,
  deviceActor,
  kubeletActor,
  nodeStatusActor,
  podWorkerActor,
  volumeManagerActor,
  kubeletSlotActor,
  mountOperationActor,
  volumeAttachmentActor,
  vaInformerActor,
  csiOperationActor,
  sidecarsActor,
  attacherActor,
  provisionerActor,
  driverPublishActor,
  driverUnpublishActor,
  driverDeleteActor,
  driverWaiterActor,
  driverDeviceNamesActor,
  driverSdkActor,
  nodePluginActor,
];

/** Every kind of actor, with its guards and delays set for one version and one set of timings. */
export function actorKinds(config: Config): ActorKind<Cluster>[] {
  return FACTORIES.map((create) => create(config));
}
