import { dequal } from 'dequal/lite';
import { assign, setup } from 'xstate';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor } from '../define-actor.ts';
import { flexible, watched } from '../events.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import { wakeWatchersOf } from '../node-watchers.ts';
import type { ProviderError } from '../providers/errors.ts';
import { toScheduler } from '../scheduler/addresses.ts';
import { reply, send, tell } from '../wiring.ts';
import { toApi } from './addresses.ts';

/** Only its absence means detached. `attached: false` says nothing about what the cloud holds. */
export interface VolumeAttachment {
  readonly finalizer: boolean;
  readonly deleting: boolean;
  readonly attached: boolean;
  readonly device: string;
  readonly attachError: ProviderError | null;
  readonly detachError: ProviderError | null;
}

export type VolumeAttachmentEvent =
  | { type: 'ALREADY_PUBLISHED' | 'SET_ATTACHED'; device: string }
  | { type: 'CREATE' | 'DELETE' | 'DELETE_FOR_CONTROLLER' | 'GET' | 'ADD_FINALIZER' | 'REMOVE_FINALIZER' }
  | { type: 'SAVE_ERROR'; errors: Partial<Pick<VolumeAttachment, 'attachError' | 'detachError'>> }
  | { type: 'LIST_FOR_CONTROLLER' | 'LIST_FOR_ATTACHER' | 'STRIP_FINALIZERS' };

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly va: VolumeAttachment | null;
  /** The attacher keeps its finalizer on the PV until this object is gone, whatever became of its own. */
  readonly holdsPv: boolean;
}

const REQUESTED: VolumeAttachment = {
  finalizer: false,
  deleting: false,
  attached: false,
  device: '',
  attachError: null,
  detachError: null,
};

function createMachine({ ms, on }: Config) {
  const write = (change: Partial<VolumeAttachment>, detail: string) =>
    [
      { type: 'write', params: change },
      { type: 'notify', params: detail },
    ] as const;
  const deleteTo = <Target extends string>(
    target: Target,
    actions: ReturnType<typeof write> | typeof REMOVE,
  ) => ({
    DELETE: { target, actions },
    DELETE_FOR_CONTROLLER: { target, actions },
  });
  const setAttached = <Target extends string>(target: Target) =>
    ({ target, actions: ['markAttached', { type: 'notify', params: 'attached' }] }) as const;
  const REMOVE = ['remove', { type: 'notify', params: 'deleted' }, 'freeAttachSlot', 'wakeWatchers'] as const;
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'volume' | 'node'>; events: VolumeAttachmentEvent },
    guards: {
      errorIsNew: ({ context: { va }, event }) =>
        event.type === 'SAVE_ERROR' && va !== null && !dequal({ ...va, ...event.errors }, va),
    },
    actions: {
      write: assign(({ context }, change: Partial<VolumeAttachment>) => ({
        holdsPv: context.holdsPv || change.finalizer === true,
        va: { ...(context.va ?? REQUESTED), ...change },
      })),
      markAttached: assign(({ context, event }) =>
        event.type === 'SET_ATTACHED'
          ? { va: { ...(context.va ?? REQUESTED), attached: true, device: event.device, attachError: null } }
          : {},
      ),
      remove: assign({ va: null, holdsPv: false }),
      wakeWatchers: ({ context }) => wakeWatchersOf(context.node),
      freeAttachSlot: () =>
        on['scheduler-counts-attachments'] ? tell(toScheduler.scheduler(), { type: 'ROOM_MADE' }) : [],
      // The attacher ignores a change to the error fields alone, or it would never back off.
      notify: ({ context: { volume, node, va } }, detail: string) => [
        send(
          toCsi.vaInformer(volume),
          { type: 'VA', node, va },
          ms.watchLatency,
          watched({ actor: 'controller', kind: 'va-update', volume, node, detail }, 'attachments'),
        ),
        ...(detail === 'error'
          ? []
          : [
              send(
                toCsi.attacher(volume, node),
                { type: 'VA', va },
                ms.watchLatency,
                watched(
                  { actor: 'attacher', kind: 'va-update', volume, node, detail },
                  'attachments of the attacher',
                ),
              ),
            ]),
      ],
      answerController: ({ context: { volume, node } }) =>
        reply(
          toCsi.operation(volume),
          { type: 'WRITTEN' },
          ms.apiLatency,
          flexible({ actor: 'controller', kind: 'va-written', volume, node }),
        ),
      answerAttacher: ({ context: { volume, node, va } }) =>
        reply(
          toCsi.attacher(volume, node),
          { type: 'WRITTEN', va },
          ms.apiLatency,
          flexible({ actor: 'attacher', kind: 'va-written', volume, node }),
        ),
      answerKubelet: ({ context: { volume, node, va } }) =>
        reply(
          toKubelet.mountOperation(volume, node),
          { type: 'VA_READ', va },
          ms.apiLatency,
          flexible({ actor: 'kubelet', kind: 'va-read', volume, node }),
        ),
    },
  }).createMachine({
    id: 'volumeAttachment',
    context: ({ input }) => ({ ...input, va: null, holdsPv: false }),
    type: 'parallel',
    states: {
      object: {
        initial: 'absent',
        on: {
          SAVE_ERROR: {
            guard: 'errorIsNew',
            actions: [
              { type: 'write', params: ({ event }) => event.errors },
              { type: 'notify', params: 'error' },
            ],
          },
        },
        states: {
          absent: {
            on: {
              CREATE: { target: 'requested', actions: write({}, 'added') },
              ALREADY_PUBLISHED: {
                target: 'published',
                actions: {
                  type: 'write',
                  params: ({ event: { device } }) => ({ finalizer: true, attached: true, device }),
                },
              },
            },
          },
          requested: {
            on: {
              ADD_FINALIZER: { target: 'publishing', actions: write({ finalizer: true }, 'finalizer') },
              SET_ATTACHED: setAttached('unprotected'),
              ...deleteTo('absent', REMOVE),
            },
          },
          publishing: {
            on: {
              STRIP_FINALIZERS: { target: 'requested', actions: write({ finalizer: false }, 'stripped') },
              SET_ATTACHED: setAttached('published'),
              ...deleteTo('unpublishing', write({ deleting: true }, 'deleting')),
            },
          },
          published: {
            on: {
              STRIP_FINALIZERS: { target: 'unprotected', actions: write({ finalizer: false }, 'stripped') },
              ...deleteTo('unpublishing', write({ deleting: true }, 'deleting')),
            },
          },
          // The attacher never looks at an attached one again, so a deletion now skips the detach.
          unprotected: { on: deleteTo('absent', REMOVE) },
          // A deletion cannot be taken back.
          unpublishing: {
            on: {
              REMOVE_FINALIZER: { target: 'absent', actions: REMOVE },
              STRIP_FINALIZERS: { target: 'absent', actions: REMOVE },
            },
          },
        },
      },
      // A region of its own, so that an answer carries the object as the write left it.
      api: {
        initial: 'idle',
        states: {
          idle: {
            on: {
              CREATE: { actions: 'answerController' },
              DELETE_FOR_CONTROLLER: { actions: 'answerController' },
              GET: { actions: 'answerKubelet' },
              ADD_FINALIZER: 'answering',
              REMOVE_FINALIZER: 'answering',
              SET_ATTACHED: 'answering',
              SAVE_ERROR: 'answering',
              LIST_FOR_CONTROLLER: {
                actions: ({ context: { volume, node, va } }) =>
                  va ? tell(toCsi.vaInformer(volume), { type: 'LISTED', node, va }) : [],
              },
              LIST_FOR_ATTACHER: {
                actions: ({ context: { volume, node, va } }) =>
                  va ? tell(toCsi.attacher(volume, node), { type: 'VA', va }) : [],
              },
            },
          },
          answering: { always: { target: 'idle', actions: 'answerAttacher' } },
        },
      },
    },
  });
}

/** The VolumeAttachment of one volume on one node. Its name is a hash of the two, so a later attach reuses it. */
export function volumeAttachmentActor(config: Config) {
  return defineActor(toApi.volumeAttachment, createMachine(config), {
    input: ([volume, node]) => ({ volume, node }),
    shares: ({ context: { volume, node, holdsPv } }) => [
      tell(toApi.claim(volume), { type: 'ATTACHER_FINALIZER', node, held: holdsPv }),
    ],
    view: ({ context: { volume, node, va } }) => ({ of: 'va', volume, node, va }),
  });
}
