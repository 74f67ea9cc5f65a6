import type { Component, OnPair } from '../component.ts';
import type { Slot } from '../operation-slot.ts';
import type { ProviderError } from '../providers/errors.ts';
import type { Mapping } from '../providers/records.ts';
import { toController } from './addresses.ts';
import { asowEntryActor, type AsowEntry } from './asow-entry.ts';
import type { Decision } from './decision.ts';
import { desiredStateActor, type DesiredPod } from './desired-state.ts';
import { nodeInformerActor } from './node-informer.ts';
import { nodeSyncActor } from './node-sync.ts';
import type { DetachSkipped } from './operation-results.ts';
import { reconcilerActor } from './reconciler.ts';
import { controllerSlotActor } from './slot.ts';
import { statusUpdaterActor } from './status-updater.ts';
import { stories } from './stories.ts';
import { syncActor } from './sync.ts';

export interface Vocabulary {
  readonly events: {
    controller:
      | 'pod-update'
      | 'node-update'
      | 'populate'
      | 'reconcile'
      | 'retry'
      | 'unmount-wait-expired'
      | 'status-write'
      | 'status-written'
      | 'node-read'
      | 'sync';
  };
  readonly note:
    | OnPair<
        | 'awaiting-unmount'
        | 'touched'
        | 'attach-started'
        | 'safe-to-detach'
        | 'sync-dropped'
        | 'asow-restored'
      >
    | OnPair<'multi-attach', { holders: readonly string[] }>
    | OnPair<
        'detach-started',
        { forced: boolean; isInUse: boolean; timedOut: boolean; outOfService: boolean }
      >
    | OnPair<'attach-succeeded', { device: string }>
    | OnPair<
        'attach-failed',
        {
          error: ProviderError;
          holder: { readonly node: string; readonly device: string } | null;
          recorded: 'attached' | 'uncertain' | null;
          /** What came of posting the failure as an event on the pod. */
          event: 'posted' | 'panicked' | null;
        }
      >
    | OnPair<'detach-succeeded', { skipped: DetachSkipped | null }>
    | OnPair<'detach-failed', { error: ProviderError }>
    | { kind: 'backing-off'; volume: string; backoffMs: number }
    | { kind: 'status-patch-sent'; node: string }
    | { kind: 'status-written'; node: string; volumesAttached: readonly Mapping[] }
    | { kind: 'pod-removal-skipped'; pod: string };
  readonly view:
    | { of: 'desired'; volume: string; pods: readonly DesiredPod[]; skipped: readonly DesiredPod[] }
    | { of: 'asow'; volume: string; node: string; entry: AsowEntry | null }
    | { of: 'reconciler'; volume: string; decisions: readonly Decision[] }
    | ({ of: 'controller-slot'; volume: string; backoffMs: number } & Slot);
}

export const attachDetach: Component<Vocabulary, typeof toController> = {
  title: 'Attach/detach controller',
  addresses: toController,
  actors: {
    reconciler: reconcilerActor,
    desiredState: desiredStateActor,
    asowEntry: asowEntryActor,
    slot: controllerSlotActor,
    statusUpdater: statusUpdaterActor,
    nodeInformer: nodeInformerActor,
    sync: syncActor,
    nodeSync: nodeSyncActor,
  },
  parties: {
    controller: {
      name: 'Controller',
      owner: 'the controller’s',
      lane: {
        subtitle: ({ events }) =>
          events.some(({ route: { about } }) => about.kind === 'evict' || about.kind === 'force-delete')
            ? 'attach/detach, nodes'
            : 'attach/detach',
        isAlwaysShown: true,
      },
    },
  },
  stories,
};
