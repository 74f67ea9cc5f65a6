import { assign, setup } from 'xstate';
import type { VolumeAttachment } from '../api-server/volume-attachment.ts';
import { toController } from '../attach-detach/addresses.ts';
import type { Config } from '../config.ts';
import { defineActor, has } from '../define-actor.ts';
import { loopOf, timer } from '../events.ts';
import { withItem, withMember } from '../lists.ts';
import { CONTROLLER_PROCESS, note, tell, tellLast } from '../wiring.ts';
import { toCsi } from './addresses.ts';

export type CachedVa = VolumeAttachment & { readonly node: string };

export type VaInformerEvent =
  | { type: 'VA' | 'LISTED'; node: string; va: VolumeAttachment | null }
  | { type: 'ENTRY'; node: string; attached: boolean };

interface Context {
  readonly volume: string;
  readonly cache: readonly CachedVa[];
  /** The nodes on which ASOW has the volume as attached. */
  readonly confirmed: readonly string[];
}

function unbacked({ cache, confirmed }: Context): string[] {
  return confirmed.filter((node) => !cache.some((va) => va.node === node && va.attached));
}

function createMachine({ on }: Config) {
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: VaInformerEvent },
    guards: {
      syncWouldDrop: ({ context }) => on['attachment-sync'] && unbacked(context).length > 0,
      syncWouldBeIdle: ({ context }) => unbacked(context).length === 0,
      notInNodeStatus: ({ context, event }) =>
        on['rebuild-asow-from-va'] && !context.confirmed.includes(event.node),
    },
    actions: {
      store: assign(({ context, event }) =>
        has(event, 'va')
          ? {
              cache: withItem(
                context.cache,
                'node',
                event.node,
                event.va && { ...event.va, node: event.node },
              ),
            }
          : {},
      ),
      // `processVolumeAttachments` runs after the Nodes are read, so the entry counts as mounted until one changes.
      restoreAsUncertain: ({ context: { volume }, event: { node } }) => [
        tellLast(toController.asowEntry(volume, node), { type: 'UNCERTAIN', device: '' }),
        note({ kind: 'asow-restored', volume, node }),
      ],
      dropUnbacked: ({ context }) =>
        unbacked(context).flatMap((node) => [
          tell(toController.asowEntry(context.volume, node), { type: 'DETACHED' }),
          note({ kind: 'sync-dropped', volume: context.volume, node }),
        ]),
    },
    delays: { nextSync: 0 },
  }).createMachine({
    id: 'vaInformer',
    context: ({ input }) => ({ ...input, cache: [], confirmed: [] }),
    initial: 'agreeing',
    on: {
      VA: { actions: 'store' },
      LISTED: [{ guard: 'notInNodeStatus', actions: ['store', 'restoreAsUncertain'] }, { actions: 'store' }],
      ENTRY: {
        actions: assign({
          confirmed: ({ context, event }) => withMember(context.confirmed, event.node, event.attached),
        }),
      },
    },
    states: {
      agreeing: { always: { guard: 'syncWouldDrop', target: 'awaitingSync' } },
      // With CSI the sync reads VolumeAttachments and never the cloud, so it misses all that happens behind their back.
      awaitingSync: {
        always: { guard: 'syncWouldBeIdle', target: 'agreeing' },
        after: {
          nextSync: {
            target: 'agreeing',
            actions: [
              'dropUnbacked',
              assign({
                confirmed: ({ context }) =>
                  context.confirmed.filter((node) => !unbacked(context).includes(node)),
              }),
            ],
          },
        },
      },
    },
  });
}

/** The controller's cached VolumeAttachments of one volume, and the periodic sync of ASOW against them. */
export function vaInformerActor(config: Config) {
  const tick = loopOf('sync', config.ms);
  return defineActor(toCsi.vaInformer, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
    timers: { nextSync: ({ volume }) => timer({ actor: 'controller', kind: 'va-sync', volume }, tick) },
    shares: ({ context: { volume, cache } }) => [tell(toCsi.operation(volume), { type: 'CACHE', cache })],
  });
}
