import { addresses, type PerNode, type PerPair, type PerVolume } from '../../../address.ts';
import type { InstanceEvent } from '../../machine.ts';
import type { ApiEvent } from './api.ts';
import type { MappingEvent } from './mapping.ts';
import type { ServerLockEvent } from './server-lock.ts';
import type { VolumeEvent } from './volume.ts';

export const toOpenStack = {
  volume: addresses<VolumeEvent, PerVolume>('cinder-volume', 'Cinder volume'),
  mapping: addresses<MappingEvent, PerPair>('nova-mapping', 'Nova’s attach and detach'),
  server: addresses<InstanceEvent, PerNode>('nova-server', 'Nova server'),
  lock: addresses<ServerLockEvent, PerNode>('nova-lock', 'Server’s lock', 'plumbing'),
  api: addresses<ApiEvent, []>('openstack-api', 'Nova and Cinder APIs'),
};
