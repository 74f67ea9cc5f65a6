import type { Component } from '../../../component.ts';
import { instanceActor, type Hosting } from '../../machine.ts';
import type { CloudNote, CloudView, InstanceKind } from '../../vocabulary.ts';
import { openStackIn } from '../state.ts';
import { toOpenStack } from './addresses.ts';
import { apiActor } from './api.ts';
import { mappingActor } from './mapping.ts';
import { serverLockActor } from './server-lock.ts';
import { stories } from './stories.ts';
import { volumeActor } from './volume.ts';

export type NovaKind = 'attach-begins' | 'attach-done' | 'detach-done' | 'detach-retry' | 'unmapped';

export interface Vocabulary {
  readonly events: { nova: 'call' | NovaKind | InstanceKind; cinder: 'call' | 'create-done' | 'delete-done' };
  readonly note: CloudNote;
  /** A mapping's device is null if Nova has none. */
  readonly view: CloudView | { of: 'mapping'; volume: string; node: string; device: string | null };
}

const HOSTING: Hosting = {
  address: toOpenStack.server,
  party: 'nova',
  attachments: toOpenStack.mapping,
  slotsUsed: (node, world) => openStackIn(world).mappingsOn(node).length,
};

export const openStack: Component<Vocabulary, typeof toOpenStack> = {
  title: 'OpenStack',
  cloud: 'openstack',
  addresses: toOpenStack,
  actors: {
    volume: volumeActor,
    mapping: mappingActor,
    server: (config) => instanceActor(config, HOSTING),
    lock: serverLockActor,
    api: apiActor,
  },
  parties: {
    nova: { name: 'Nova', owner: 'Nova’s', lane: { subtitle: () => 'attaches disks' } },
    cinder: { name: 'Cinder', owner: 'Cinder’s', lane: { subtitle: () => 'keeps disks' } },
  },
  stories,
};
