import type { PvPhase } from '../api-server/claim.ts';
import type { Component } from '../component.ts';
import type { ProviderError } from '../providers/errors.ts';
import { toPvController } from './addresses.ts';
import { claimInformerActor } from './claim-informer.ts';
import { reclaimActor } from './reclaim.ts';
import { stories } from './stories.ts';

export interface Vocabulary {
  readonly events: { 'pv-controller': 'claim-update' | 'pv-update' | 'pv-written' | 'pv-read' | 'retry' };
  readonly note:
    | { kind: 'claim-protected'; volume: string }
    | { kind: 'pv-phase-requested' | 'pv-phase-written' | 'pv-reread'; volume: string; phase: PvPhase }
    | { kind: 'delete-finished'; volume: string; error: ProviderError | null; staysReleased: boolean };
  readonly view: never;
}

export const pvController: Component<Vocabulary, typeof toPvController> = {
  title: 'PV controller',
  addresses: toPvController,
  actors: { reclaim: reclaimActor, claimInformer: claimInformerActor },
  parties: {
    'pv-controller': {
      name: 'PV controller',
      owner: 'the PV controller’s',
      lane: { subtitle: (_, { csi }) => (csi ? 'and provisioner' : 'deletes disks') },
    },
  },
  stories,
};
