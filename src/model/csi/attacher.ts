import { assign, setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { VolumeAttachment, VolumeAttachmentEvent } from '../api-server/volume-attachment.ts';
import type { Config } from '../config.ts';
import { defineActor, has } from '../define-actor.ts';
import { every, flexible, timer } from '../events.ts';
import type { ProviderError } from '../providers/errors.ts';
import { ATTACHER_PROCESS, note, send, tell } from '../wiring.ts';
import { toCsi } from './addresses.ts';

export type Rpc = 'publish' | 'unpublish';
export type AttacherState = 'idle' | 'writing' | Rpc | 'backingOff';

export type AttacherEvent =
  | { type: 'VA' | 'WRITTEN'; va: VolumeAttachment | null }
  | { type: 'RPC_DONE'; rpc: Rpc; error: ProviderError | null; device: string }
  | { type: 'DRIVER_LOST' }
  /** Not a real message: it wakes the check against the driver's list, which would otherwise be idle. */
  | { type: 'LIST_CHANGED' };

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly va: VolumeAttachment | null;
  /** It changed while being worked on, so it is queued again at once. */
  readonly changed: boolean;
  readonly error: ProviderError | null;
  readonly rpc: Rpc;
  readonly backoffMs: number;
}

const FIRST_BACKOFF_MS = 1000;
/** `--resync`. `shouldEnqueueVAChange` queues every VolumeAttachment then, whatever its backoff. */
const RESYNC_TICK = every('attacherResync', 600_000);

/** `--reconcile-sync`. */
const RECONCILE_TICK = every('attacherReconcile', 60_000);

/** Errors that leave the outcome open. An attacher before 1.2.1 takes every other one as final, and so as detached. */
const OPEN_ERRORS: ReadonlySet<ProviderError> = new Set([
  'deadline-exceeded',
  'driver-unavailable',
  'call-in-flight',
  'pv-deleted',
]);

/** `ReconcileVA`, for a driver that lists where its volumes are. It runs beside both of the attacher's waits. */
const RECONCILING = {
  initial: 'agreeing',
  states: {
    agreeing: {
      always: { guard: 'listDisagrees', target: 'disagreeing' },
      on: { LIST_CHANGED: { guard: 'listDisagrees', target: 'disagreeing' } },
    },
    disagreeing: {
      after: { reconcile: '#attacher.forcedSync' },
      on: { LIST_CHANGED: { guard: 'listAgrees', target: 'agreeing' } },
    },
  },
} as const;

function createMachine({ on, ms, cloud, csi }: Config) {
  const reconciling = csi?.reconcilesAttachments ? RECONCILING : {};
  const listAgrees = ({ va }: Context, isListed = false) => va === null || va.attached === isListed;
  const write = (
    { volume, node }: Context,
    message: VolumeAttachmentEvent,
    kind: 'va-finalizer' | 'va-status',
    detail: string,
  ) =>
    send(
      toApi.volumeAttachment(volume, node),
      message,
      ms.apiLatency,
      flexible({ actor: 'api', kind, volume, node, detail }),
    );
  const isTakenAsDetached = ({ rpc, error }: Context) =>
    rpc === 'unpublish' && error !== null && !OPEN_ERRORS.has(error) && !on['unpublish-error-retries'];
  const endWith = (error: ProviderError) =>
    ({ target: 'judging', actions: { type: 'setError', params: error } }) as const;
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'node'>;
      events: AttacherEvent & { pv?: 'terminating' | 'gone'; noCsiNode?: true; isListed?: true };
    },
    guards: {
      nothingToDo: ({ context: { va } }) => va === null || (va.deleting ? !va.finalizer : va.attached),
      beingDeleted: ({ context }) => context.va?.deleting === true,
      pvDeleted: ({ event }) => event.pv !== undefined,
      pvGone: ({ event }) => event.pv === 'gone',
      noCsiNode: ({ event }) => event.noCsiNode === true,
      lacksFinalizer: ({ context }) => context.va?.finalizer === false,
      objectGone: ({ event }) => event.type === 'WRITTEN' && event.va === null,
      answersThisCall: ({ context, event }) => event.type === 'RPC_DONE' && event.rpc === context.rpc,
      attached: ({ context }) => context.rpc === 'publish' && context.error === null,
      countsAsDetached: ({ context }) =>
        context.rpc === 'unpublish' && (context.error === null || isTakenAsDetached(context)),
      listAgrees: ({ context, event }) => listAgrees(context, event.isListed),
      listDisagrees: ({ context, event }) => !listAgrees(context, event.isListed),
      changedMeanwhile: ({ context }) => context.changed,
    },
    actions: {
      cache: assign(({ event }) => (has(event, 'va') ? { va: event.va } : {})),
      setRpc: assign((_, rpc: Rpc) => ({ rpc })),
      setError: assign((_, error: ProviderError | null) => ({ error })),
      addFinalizer: ({ context }) => write(context, { type: 'ADD_FINALIZER' }, 'va-finalizer', 'add'),
      removeFinalizer: ({ context }) =>
        write(context, { type: 'REMOVE_FINALIZER' }, 'va-finalizer', 'remove'),
      markAttached: ({ context, event }) =>
        write(
          context,
          { type: 'SET_ATTACHED', device: event.type === 'RPC_DONE' ? event.device : '' },
          'va-status',
          'attached',
        ),
      saveError({ context }) {
        const errors =
          context.rpc === 'publish' ? { attachError: context.error } : { detachError: context.error };
        return write(context, { type: 'SAVE_ERROR', errors }, 'va-status', 'error');
      },
      callDriver({ context: { volume, node, rpc } }) {
        const route = flexible({ actor: 'driver', kind: 'rpc', volume, node, detail: rpc });

        return [
          send(cloud.driver[rpc](volume, node), { type: 'CALL' }, ms.apiLatency, route),
          note({ kind: 'rpc-started', rpc, volume, node }),
        ];
      },
      cancelCall: ({ context: { volume, node, rpc } }) =>
        tell(cloud.driver[rpc](volume, node), { type: 'CALLER_GONE' }),
      reportOutcome({ context }) {
        const { volume, node, rpc, error } = context;
        return note({
          kind: 'rpc-finished',
          volume,
          node,
          rpc,
          error,
          takenAsDetached: isTakenAsDetached(context),
        });
      },
      growBackoff: assign({
        backoffMs: ({ context }) => Math.min(context.backoffMs * 2 || FIRST_BACKOFF_MS, ms.attacherRetryCap),
      }),
      forgetFailures: assign({ backoffMs: 0, error: null }),
    },
    delays: {
      deadline: ms.attacherTimeout,
      backoff: ({ context }) => context.backoffMs,
      resync: 0,
      reconcile: 0,
    },
  }).createMachine({
    id: 'attacher',
    context: ({ input }) => ({
      ...input,
      va: null,
      changed: false,
      error: null,
      rpc: 'publish',
      backoffMs: 0,
    }),
    initial: 'idle',
    // One worker has a name at a time, so a delete that comes during a publish waits for that call to return.
    on: { VA: { actions: ['cache', assign({ changed: true })] } },
    states: {
      idle: { ...reconciling, always: { guard: 'changedMeanwhile', target: 'syncing' } },
      ...(csi?.reconcilesAttachments && {
        forcedSync: {
          always: [
            { guard: 'beingDeleted', target: 'syncing' },
            { target: 'preparing', actions: { type: 'setRpc', params: 'publish' } },
          ],
        } as const,
      }),
      syncing: {
        entry: assign({ changed: false }),
        always: [
          { guard: 'nothingToDo', target: 'idle', actions: 'forgetFailures' },
          { guard: 'beingDeleted', target: 'findingPv', actions: { type: 'setRpc', params: 'unpublish' } },
          { target: 'preparing', actions: { type: 'setRpc', params: 'publish' } },
        ],
      },
      // The disk's id is only in the PV, so without one no detach ever reaches the driver: `csiDetach`.
      findingPv: { always: [{ guard: 'pvGone', ...endWith('pv-deleted') }, { target: 'calling' }] },
      preparing: {
        always: [
          { guard: 'pvDeleted', ...endWith('pv-deleted') },
          { guard: 'noCsiNode', ...endWith('no-csi-node') },
          { guard: 'lacksFinalizer', target: 'addingFinalizer' },
          { target: 'calling' },
        ],
      },
      addingFinalizer: {
        entry: 'addFinalizer',
        on: { WRITTEN: [{ guard: 'objectGone', target: 'idle', actions: 'cache' }, { target: 'calling' }] },
      },
      calling: {
        entry: 'callDriver',
        after: {
          resync: { actions: assign({ changed: true }) },
          deadline: {
            target: 'judging',
            actions: ['cancelCall', { type: 'setError', params: 'deadline-exceeded' }],
          },
        },
        on: {
          RPC_DONE: {
            guard: 'answersThisCall',
            target: 'judging',
            actions: { type: 'setError', params: ({ event }) => event.error },
          },
          DRIVER_LOST: endWith('driver-unavailable'),
        },
      },
      judging: {
        entry: 'reportOutcome',
        always: [
          { guard: 'attached', target: 'savingSuccess', actions: 'markAttached' },
          { guard: 'countsAsDetached', target: 'savingSuccess', actions: 'removeFinalizer' },
          { target: 'savingError', actions: ['saveError', 'growBackoff'] },
        ],
      },
      savingSuccess: { on: { WRITTEN: { target: 'idle', actions: ['cache', 'forgetFailures'] } } },
      savingError: { on: { WRITTEN: 'backingOff' } },
      // It never gives up. Its own finalizer write counts as a change, so the first retry comes at once.
      backingOff: {
        ...reconciling,
        always: { guard: 'changedMeanwhile', target: 'syncing' },
        after: { backoff: 'syncing', resync: 'syncing' },
      },
    },
  });
}

/** The external-attacher's work on one VolumeAttachment. */
export function attacherActor(config: Config) {
  return defineActor(toCsi.attacher, createMachine(config), {
    input: ([volume, node]) => ({ volume, node }),
    process: () => ATTACHER_PROCESS,
    timers: {
      resync: ({ volume, node }) => timer({ actor: 'attacher', kind: 'resync', volume, node }, RESYNC_TICK),
      reconcile: ({ volume, node }) =>
        timer({ actor: 'attacher', kind: 'reconcile', volume, node }, RECONCILE_TICK),
      deadline: ({ volume, node }) => timer({ actor: 'attacher', kind: 'deadline', volume, node }),
      backoff: ({ volume, node }) => timer({ actor: 'attacher', kind: 'retry', volume, node }),
    },
    facts: {
      pv(_, [volume], { listers }) {
        const state = listers.pvState(volume);
        return state !== 'live' && state;
      },
      isListed: (_, [volume, node], { listers }) =>
        config.csi?.reconcilesAttachments === true && listers.isPublished(volume, node),
      noCsiNode: (_, [, node], { listers }) => !listers.hasCsiNode(node),
    },
    view({ value, context: { volume, node, rpc, backoffMs } }) {
      const [outer] = typeof value === 'string' ? [value] : Object.keys(value);
      const state =
        outer === 'calling' ? rpc : outer === 'idle' || outer === 'backingOff' ? outer : 'writing';
      return { of: 'attacher', volume, node, state, backoffMs };
    },
  });
}
