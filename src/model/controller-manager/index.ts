import type { Component } from '../component.ts';
import { toManager } from './addresses.ts';
import { evictionQueueActor, type EvictionPace } from './eviction-queue.ts';
import { managerActor } from './manager.ts';
import { nodeLifecycleActor, type NodeStanding } from './node-lifecycle.ts';
import { podLifecycleActor } from './pod-lifecycle.ts';
import { stories } from './stories.ts';
import { zoneStatesActor } from './zone-states.ts';

export interface Vocabulary {
  readonly events: { controller: 'node-monitor' | 'eviction-queue' | 'evict' | 'force-delete' };
  readonly note:
    | { kind: 'controller-stopped' }
    | { kind: 'eviction-pace'; zone: string; nodes: readonly string[]; pace: EvictionPace }
    | { kind: 'eviction-queued'; node: string }
    | { kind: 'pod-force-deleted'; uid: string };
  readonly view:
    { of: 'controller'; running: boolean } | { of: 'node-standing'; node: string; standing: NodeStanding };
}

export const controllerManager: Component<Vocabulary, typeof toManager> = {
  title: 'Node and pod lifecycle',
  addresses: toManager,
  actors: {
    process: managerActor,
    nodeLifecycle: nodeLifecycleActor,
    zoneStates: zoneStatesActor,
    evictionQueue: evictionQueueActor,
    podLifecycle: podLifecycleActor,
  },
  stories,
};
