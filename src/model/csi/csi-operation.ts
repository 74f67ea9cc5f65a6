import { assign, setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { NodeRead } from '../api-server/node-object.ts';
import { toController } from '../attach-detach/addresses.ts';
import { readNodeBeforeDetach } from '../attach-detach/safety-check.ts';
import type { Config } from '../config.ts';
import { defineActor, has } from '../define-actor.ts';
import { flexible, timer } from '../events.ts';
import type { ProviderError } from '../providers/errors.ts';
import { CONTROLLER_PROCESS, note, send, tell } from '../wiring.ts';
import { toCsi } from './addresses.ts';
import type { CachedVa } from './va-informer.ts';

export type CsiOperationEvent =
  | { type: 'ATTACH'; node: string }
  | { type: 'DETACH'; node: string; verifySafeToDetach: boolean }
  | { type: 'CACHE'; cache: readonly CachedVa[] }
  | { type: 'WRITTEN' }
  | NodeRead;

interface Context {
  readonly volume: string;
  readonly cache: readonly CachedVa[];
  readonly node: string;
  readonly attaching: boolean;
  readonly nextPollMs: number;
}

const FIRST_POLL_MS = 500;
const POLL_FACTOR = 1.05;
const LONGEST_POLL_MS = 7000;

/** The time to the next look at the cache. The looks that would find nothing are idle, and so are not events. */
function untilNextPoll(waitedMs: number): number {
  let dueMs = 0;
  for (
    let pauseMs = FIRST_POLL_MS;
    dueMs <= waitedMs;
    pauseMs = Math.min(pauseMs * POLL_FACTOR, LONGEST_POLL_MS)
  ) {
    dueMs += Math.round(pauseMs);
  }
  return dueMs - waitedMs;
}

/** What the cached VolumeAttachment decides: an error, null for success, or undefined to keep waiting. */
function outcomeOf({ cache, node, attaching }: Context): ProviderError | null | undefined {
  const va = cache.find((each) => each.node === node);
  if (!attaching) return va ? (va.detachError ?? undefined) : null;
  if (va?.deleting) return 'va-being-deleted';
  // An error fails the attach however old it is.
  return va?.attached ? null : (va?.attachError ?? undefined);
}

function createMachine(config: Config) {
  const { ms, csi } = config;
  return setup({
    types: {} as {
      context: Context;
      input: { volume: string };
      events: CsiOperationEvent & { nextPollMs?: number };
    },
    guards: {
      vaIsCached: ({ context, event }) =>
        event.type === 'ATTACH' && context.cache.some(({ node }) => node === event.node),
      verifySafeToDetach: ({ event }) => event.type === 'DETACH' && event.verifySafeToDetach,
      stillInUse: ({ event }) => event.type === 'NODE_READ' && event.inUse,
      vaDecides: ({ context }) => outcomeOf(context) !== undefined,
      vaUndecided: ({ context }) => outcomeOf(context) === undefined,
    },
    actions: {
      begin: assign(({ event }) =>
        has(event, 'node') ? { node: event.node, attaching: event.type === 'ATTACH' } : {},
      ),
      timePoll: assign(({ event }) =>
        event.nextPollMs === undefined ? {} : { nextPollMs: event.nextPollMs },
      ),
      getNode: ({ context: { volume, node } }) =>
        readNodeBeforeDetach(toCsi.operation(volume), volume, node, config),
      reportSafe: ({ context: { volume, node } }) => note({ kind: 'safe-to-detach', volume, node }),
      createVa: ({ context: { volume, node } }) =>
        send(
          toApi.volumeAttachment(volume, node),
          { type: 'CREATE' },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'create-va', volume, node }),
        ),
      deleteVa: ({ context: { volume, node } }) =>
        send(
          toApi.volumeAttachment(volume, node),
          { type: 'DELETE_FOR_CONTROLLER' },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'delete-va', volume, node }),
        ),
      finish({ context }, reason: ProviderError | 'as-the-va-says') {
        const { volume, node, attaching } = context;
        const error = reason === 'as-the-va-says' ? outcomeOf(context) : reason;
        const reconciler = toController.reconciler(volume);
        if (error)
          return tell(reconciler, {
            type: attaching ? 'ATTACH_DONE' : 'DETACH_DONE',
            result: { ok: false, node, error },
          });
        return tell(
          reconciler,
          attaching
            ? { type: 'ATTACH_DONE', result: { ok: true, node, device: '' } }
            : { type: 'DETACH_DONE', result: { ok: true, node } },
        );
      },
    },
    delays: {
      csiTimeout: csi?.controllerWaitMs ?? 0,
      poll: ({ context }) => (csi?.pollsAttachments ? context.nextPollMs : 0),
    },
  }).createMachine({
    id: 'csiOperation',
    context: ({ input }) => ({ ...input, cache: [], node: '', attaching: false, nextPollMs: 0 }),
    initial: 'idle',
    on: { CACHE: { actions: assign({ cache: ({ event }) => event.cache }) } },
    states: {
      idle: {
        on: {
          ATTACH: [
            { guard: 'vaIsCached', target: 'waiting', actions: ['begin', 'timePoll'] },
            { target: 'creatingVa', actions: 'begin' },
          ],
          DETACH: [
            { guard: 'verifySafeToDetach', target: 'verifying', actions: 'begin' },
            { target: 'deletingVa', actions: 'begin' },
          ],
        },
      },
      creatingVa: { entry: 'createVa', on: { WRITTEN: { target: 'waiting', actions: 'timePoll' } } },
      verifying: {
        entry: 'getNode',
        on: {
          NODE_READ: [
            { guard: 'stillInUse', target: 'idle', actions: { type: 'finish', params: 'still-in-use' } },
            { target: 'deletingVa', actions: 'reportSafe' },
          ],
        },
      },
      deletingVa: { entry: 'deleteVa', on: { WRITTEN: { target: 'waiting', actions: 'timePoll' } } },
      // Giving up leaves the VolumeAttachment as it is, so the attacher carries on.
      waiting: {
        initial: 'undecided',
        after: { csiTimeout: { target: 'idle', actions: { type: 'finish', params: 'va-timeout' } } },
        states: {
          undecided: {
            always: { guard: 'vaDecides', target: 'pollDue' },
            on: { CACHE: { actions: [assign({ cache: ({ event }) => event.cache }), 'timePoll'] } },
          },
          pollDue: {
            always: { guard: 'vaUndecided', target: 'undecided' },
            after: {
              poll: { target: '#csiOperation.idle', actions: { type: 'finish', params: 'as-the-va-says' } },
            },
          },
        },
      },
    },
  });
}

/** The controller's attach or detach with CSI: it writes a VolumeAttachment and waits on it, and never calls the cloud. */
export function csiOperationActor(config: Config) {
  const beginsWait = (type: CsiOperationEvent['type'] | `xstate.${string}`) =>
    type === 'ATTACH' || type === 'WRITTEN';
  return defineActor(toCsi.operation, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
    timers: {
      poll: ({ volume, node }) => timer({ actor: 'controller', kind: 'va-poll', volume, node }),
      csiTimeout: ({ volume, node }) => timer({ actor: 'controller', kind: 'va-timeout', volume, node }),
    },
    facts: {
      nextPollMs({ type }, names, { waitStartedMs }, { nowMs }) {
        if (type !== 'CACHE') return beginsWait(type) && untilNextPoll(0);
        const waitedMs = nowMs - (waitStartedMs.get(JSON.stringify(names)) ?? -Infinity);
        return waitedMs <= (config.csi?.controllerWaitMs ?? 0) && untilNextPoll(waitedMs);
      },
    },
    affect({ type }, names, { waitStartedMs }, { nowMs }) {
      if (beginsWait(type)) waitStartedMs.set(JSON.stringify(names), nowMs);
    },
  });
}
