import { addresses, type PerNode, type PerPair, type PerVolume } from '../address.ts';
import type { SlotEvent } from '../operation-slot.ts';
import type { AsowEntryEvent } from './asow-entry.ts';
import type { DesiredStateEvent } from './desired-state.ts';
import type { NodeInformerEvent } from './node-informer.ts';
import type { NodeSyncEvent } from './node-sync.ts';
import type { ReconcilerEvent } from './reconciler.ts';
import type { StatusUpdaterEvent } from './status-updater.ts';
import type { SyncEvent } from './sync.ts';

export const toController = {
  reconciler: addresses<ReconcilerEvent, PerVolume>('reconciler', 'Reconciler'),
  desiredState: addresses<DesiredStateEvent, PerVolume>('desired-state', 'Desired state'),
  asowEntry: addresses<AsowEntryEvent, PerPair>('asow-entry', 'Actual state (ASOW) entry'),
  slot: addresses<SlotEvent, PerVolume>('controller-slot', 'Controller operation slot', 'plumbing'),
  statusUpdater: addresses<StatusUpdaterEvent, PerNode>('status-updater', 'Node status updater'),
  nodeInformer: addresses<NodeInformerEvent, PerNode>('node-informer', 'Node informer', 'plumbing'),
  sync: addresses<SyncEvent, []>('sync', 'Attachment sync timer'),
  nodeSync: addresses<NodeSyncEvent, PerNode>('node-sync', 'Attachment sync of a node'),
};
