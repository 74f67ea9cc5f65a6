import type { Component, OnPair } from '../component.ts';
import type { ProviderError } from '../providers/errors.ts';
import { toCsi } from './addresses.ts';
import { attacherActor, type AttacherState, type Rpc } from './attacher.ts';
import { csiOperationActor } from './csi-operation.ts';
import { nodePluginActor } from './node-plugin.ts';
import { provisionerActor } from './provisioner.ts';
import { sidecarsActor } from './sidecars.ts';
import { stageActor } from './stage.ts';
import { stories } from './stories.ts';
import { vaInformerActor } from './va-informer.ts';

export interface Vocabulary {
  readonly events: {
    controller: 'va-update' | 'va-written' | 'va-poll' | 'va-timeout' | 'va-sync';
    attacher:
      'elected' | 'va-update' | 'va-written' | 'rpc-reply' | 'deadline' | 'retry' | 'resync' | 'reconcile';
    provisioner: 'pv-update' | 'rpc-reply' | 'retry' | 'resync' | 'elected';
    kubelet: 'plugin-registered' | 'update-limit';
    api: 'remove-startup-taint';
  };
  readonly note:
    | OnPair<'rpc-started', { rpc: Rpc }>
    /** `takenAsDetached` is for an error that the attacher counts as success. */
    | OnPair<'rpc-finished', { rpc: Rpc; error: ProviderError | null; takenAsDetached: boolean }>;
  readonly view:
    | { of: 'attacher'; volume: string; node: string; state: AttacherState; backoffMs: number }
    /** An attacher that waits for its lease is neither running nor stopped. */
    | { of: 'sidecars'; attacherRunning: boolean; attacherStopped: boolean; provisionerRunning: boolean }
    | { of: 'stage'; volume: string; node: string; isRunning: boolean }
    | { of: 'node-plugin'; node: string; registered: boolean };
}

export const csi: Component<Vocabulary, typeof toCsi> = {
  title: 'CSI',
  addresses: toCsi,
  actors: {
    operation: csiOperationActor,
    vaInformer: vaInformerActor,
    attacher: attacherActor,
    provisioner: provisionerActor,
    sidecars: sidecarsActor,
    stage: stageActor,
    nodePlugin: nodePluginActor,
  },
  parties: {
    attacher: { name: 'Attacher', owner: 'the attacher’s', lane: { subtitle: () => 'external-attacher' } },
    provisioner: { name: 'Provisioner', owner: 'the provisioner’s', drawnWith: 'pv-controller' },
  },
  stories,
};
