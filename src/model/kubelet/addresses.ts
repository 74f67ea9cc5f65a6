import { addresses, type PerNode, type PerPair } from '../address.ts';
import type { SlotEvent } from '../operation-slot.ts';
import type { DeviceEvent } from './device.ts';
import type { HostEvent } from './host.ts';
import type { KubeletEvent } from './kubelet.ts';
import type { MountOperationEvent } from './mount-operation.ts';
import type { NodeStatusEvent } from './node-status.ts';
import type { PodWorkerEvent } from './pod-worker.ts';
import type { VolumeManagerEvent } from './volume-manager.ts';

export const toKubelet = {
  mountOperation: addresses<MountOperationEvent, PerPair>('mount-operation', 'Mount operation'),
  volumeManager: addresses<VolumeManagerEvent, PerPair>('volume-manager', 'Volume manager'),
  slot: addresses<SlotEvent, PerPair>('kubelet-slot', 'Kubelet operation slot', 'plumbing'),
  podWorker: addresses<PodWorkerEvent, [uid: string, node: string]>('pod-worker', 'Pod worker'),
  nodeStatus: addresses<NodeStatusEvent, PerNode>('node-status', 'Kubelet status update'),
  kubelet: addresses<KubeletEvent, PerNode>('kubelet', 'Kubelet start-up'),
  host: addresses<HostEvent, PerNode>('host', 'Host'),
  device: addresses<DeviceEvent, PerPair>('device', 'Block device'),
};
