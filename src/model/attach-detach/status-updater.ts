import { dequal } from 'dequal/lite';
import { assign, setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { flexible, RECONCILER_TICK, timer } from '../events.ts';
import { withItem, withMember } from '../lists.ts';
import type { Mapping } from '../providers/records.ts';
import { CONTROLLER_PROCESS, note, send, tell } from '../wiring.ts';
import { toController } from './addresses.ts';

export type StatusUpdaterEvent =
  | { type: 'REPORT'; volume: string; device: string | null }
  /** The Node entered or left the cache. */
  | { type: 'NODE'; volumesAttached: readonly Mapping[] | null }
  | { type: 'FLUSH'; volume: string }
  | { type: 'WRITTEN'; ok: boolean };

interface Context {
  readonly node: string;
  /** `volumesToReportAsAttached`. */
  readonly report: readonly Mapping[];
  /** `statusUpdateNeeded`. A restarted controller leaves the status alone until it has something to say. */
  readonly updateNeeded: boolean;
  /** What the Node lists, or null if it is not in the cache. */
  readonly published: readonly Mapping[] | null;
  readonly writing: readonly Mapping[];
  /** The volumes whose detach waits for this write. */
  readonly flushing: readonly string[];
}

function hasPatch({ updateNeeded, published, report }: Context): boolean {
  return updateNeeded && published !== null && !dequal(report, published);
}

function createMachine({ ms }: Config) {
  return setup({
    types: {} as { context: Context; input: { node: string }; events: StatusUpdaterEvent },
    guards: {
      hasPatch: ({ context }) => hasPatch(context),
      hasNoPatch: ({ context }) => !hasPatch(context),
      detachIsWaiting: ({ context }) => context.flushing.length > 0,
      writeFailed: ({ event }) => event.type === 'WRITTEN' && !event.ok,
    },
    actions: {
      patch: ({ context: { node, report } }) => [
        send(
          toApi.nodeObject(node),
          { type: 'PATCH_ATTACHED', volumesAttached: report },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'volumes-attached', node }),
        ),
        note({ kind: 'status-patch-sent', node }),
      ],
      answerFlushes: ({ context }, ok: boolean) =>
        context.flushing.map((volume) =>
          tell(toController.reconciler(volume), { type: 'STATUS_FLUSHED', ok }),
        ),
      reportWritten: ({ context: { node, writing } }) =>
        note({ kind: 'status-written', node, volumesAttached: writing }),
      forgetFlushes: assign({ flushing: [] }),
    },
    delays: { nextPass: 0 },
  }).createMachine({
    id: 'statusUpdater',
    context: ({ input }) => ({
      ...input,
      report: [],
      updateNeeded: false,
      published: null,
      writing: [],
      flushing: [],
    }),
    initial: 'clean',
    on: {
      REPORT: {
        actions: assign(({ context, event: { volume, device } }) => ({
          report: withItem(context.report, 'volume', volume, device === null ? null : { volume, device }),
          updateNeeded: true,
        })),
      },
      NODE: { actions: assign({ published: ({ event }) => event.volumesAttached }) },
      FLUSH: {
        actions: assign({ flushing: ({ context, event }) => withMember(context.flushing, event.volume) }),
      },
    },
    states: {
      clean: {
        always: [
          { guard: 'hasPatch', target: 'dirty' },
          { guard: 'detachIsWaiting', actions: [{ type: 'answerFlushes', params: true }, 'forgetFlushes'] },
        ],
      },
      dirty: {
        after: { nextPass: 'writing' },
        always: [
          { guard: 'hasNoPatch', target: 'clean' },
          { guard: 'detachIsWaiting', target: 'writing' },
        ],
      },
      writing: {
        entry: ['patch', assign({ writing: ({ context }) => context.report })],
        on: {
          WRITTEN: [
            {
              guard: 'writeFailed',
              target: 'clean',
              actions: [{ type: 'answerFlushes', params: false }, 'forgetFlushes'],
            },
            {
              target: 'clean',
              actions: [
                'reportWritten',
                assign(({ context }) => ({ published: context.published && context.writing, writing: [] })),
              ],
            },
          ],
        },
      },
    },
  });
}

/** Writes one node's `volumesAttached`: at the end of a pass, or at once if a detach waits for it. */
export function statusUpdaterActor(config: Config) {
  return defineActor(toController.statusUpdater, createMachine(config), {
    input: ([node]) => ({ node }),
    process: () => CONTROLLER_PROCESS,
    timers: {
      nextPass: ({ node }) => timer({ actor: 'controller', kind: 'status-write', node }, RECONCILER_TICK),
    },
  });
}
