import { addresses, type PerNode } from '../address.ts';
import type { EvictionQueueEvent } from './eviction-queue.ts';
import type { ManagerEvent } from './manager.ts';
import type { NodeLifecycleEvent } from './node-lifecycle.ts';
import type { PodLifecycleEvent } from './pod-lifecycle.ts';
import type { ZoneStatesEvent } from './zone-states.ts';

export const toManager = {
  process: addresses<ManagerEvent, []>('controller-manager', 'Controller manager process'),
  nodeLifecycle: addresses<NodeLifecycleEvent, PerNode>('node-lifecycle', 'Node lifecycle'),
  zoneStates: addresses<ZoneStatesEvent, []>('zone-states', 'Zone states', 'plumbing'),
  evictionQueue: addresses<EvictionQueueEvent, [zone: string]>('eviction-queue', 'Eviction queue of a zone'),
  podLifecycle: addresses<PodLifecycleEvent, [uid: string]>(
    'pod-lifecycle',
    'Pod eviction and clean-up',
    'plumbing',
  ),
};
