import { assign, not, setup } from 'xstate';
import type { VolumeSpec } from '../../scenario/types.ts';
import { toApi } from '../api-server/addresses.ts';
import { firstStateOf, type ClaimEvent, type PvPhase } from '../api-server/claim.ts';
import type { KindAt } from '../components.ts';
import type { Config } from '../config.ts';
import { defineActor, has } from '../define-actor.ts';
import { flexible, loopOf, timer } from '../events.ts';
import { nextBackoffMs } from '../operation-slot.ts';
import type { ProviderError } from '../providers/errors.ts';
import { CONTROLLER_PROCESS, note, send } from '../wiring.ts';
import { toPvController } from './addresses.ts';

export type ReclaimEvent =
  | { type: 'CLAIM_GONE' }
  | { type: 'PV_CHANGED' | 'API_REPLY'; phase: PvPhase }
  | { type: 'DELETE_DONE'; error: ProviderError | null };

interface Context extends Pick<VolumeSpec, 'reclaimPolicy'> {
  readonly volume: string;
  readonly phase: PvPhase;
  readonly backoffMs: number;
}

function createMachine(config: Config) {
  const { on, ms } = config;
  const request = ({ volume }: Context, message: ClaimEvent, kind: KindAt<'api'>, detail?: string) =>
    send(toApi.claim(volume), message, ms.apiLatency, flexible({ actor: 'api', kind, volume, detail }));
  /** Whether the provider turns an error into `deletedVolumeInUse`. The pre-check's error was missed until 1.18. */
  const meansInUse = (error: ProviderError | null) =>
    ((error === 'VolumeInUse' || error === 'still-attached') && on['delete-in-use-stays-released']) ||
    (error === 'dangling' && on['delete-dangling-stays-released']);
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'reclaimPolicy' | 'phase'>;
      events: ReclaimEvent;
    },
    guards: {
      pvBound: ({ context }) => context.phase === 'Bound' || context.phase === 'Pending',
      noPvYet: ({ context }) => context.phase === 'none',
      pvGone: ({ context }) => context.phase === 'gone',
      policyIsRetain: ({ context }) => context.reclaimPolicy === 'Retain',
      provisionerDeletes: () => config.csi !== null,
      diskDeleted: ({ event }) => event.type === 'DELETE_DONE' && event.error === null,
      keepsPhase: ({ context, event }) =>
        context.phase === 'Failed' || (event.type === 'DELETE_DONE' && meansInUse(event.error)),
      backsOff: () => on['pv-delete-backoff'],
    },
    actions: {
      cachePhase: assign(({ event }) => (has(event, 'phase') ? { phase: event.phase } : {})),
      setPhase: ({ context }, phase: 'Released' | 'Failed') => [
        request(context, { type: 'SET_PHASE', phase }, 'pv-phase', phase),
        note({ kind: 'pv-phase-requested', volume: context.volume, phase }),
      ],
      report: ({ context: { volume, phase } }, kind: 'pv-phase-written' | 'pv-reread') =>
        phase === 'gone' ? [] : note({ kind, volume, phase }),
      getPv: ({ context }) => request(context, { type: 'GET_PV' }, 'get-pv'),
      deleteDisk: ({ context }) => config.cloud.deleteDisk(context.volume),
      deletePv: ({ context }) => request(context, { type: 'REMOVE_PV' }, 'delete-pv'),
      reportOutcome: ({ context: { volume }, event }) =>
        event.type === 'DELETE_DONE'
          ? note({
              kind: 'delete-finished',
              volume,
              error: event.error,
              staysReleased: meansInUse(event.error),
            })
          : [],
      growBackoff: assign({ backoffMs: ({ context }) => nextBackoffMs(context.backoffMs, config) }),
    },
    delays: { resync: 0, backoff: ({ context }) => context.backoffMs },
  }).createMachine({
    id: 'reclaim',
    context: ({ input }) => ({ ...input, backoffMs: 0 }),
    initial: 'bound',
    states: {
      bound: {
        on: {
          PV_CHANGED: { actions: 'cachePhase' },
          CLAIM_GONE: 'claimGone',
        },
      },
      // A create that is under way still ends in a PV, which is then released.
      claimGone: {
        always: [
          { guard: 'pvBound', target: 'markingReleased' },
          { guard: not('noPvYet'), target: 'released' },
        ],
        on: { PV_CHANGED: { actions: 'cachePhase' } },
      },
      markingReleased: {
        entry: { type: 'setPhase', params: 'Released' },
        on: {
          API_REPLY: {
            target: 'released',
            actions: ['cachePhase', { type: 'report', params: 'pv-phase-written' }],
          },
        },
      },
      // Failed is not final: the reclaim policy is applied to a Failed PV as well.
      released: {
        always: [
          { guard: 'pvGone', target: 'finished' },
          { guard: 'policyIsRetain', target: 'retained' },
          { guard: 'provisionerDeletes', target: 'finished' },
          { target: 'rereadingPv' },
        ],
      },
      rereadingPv: {
        entry: 'getPv',
        on: {
          API_REPLY: { target: 'reread', actions: ['cachePhase', { type: 'report', params: 'pv-reread' }] },
        },
      },
      reread: { always: [{ guard: 'pvGone', target: 'finished' }, { target: 'deletingDisk' }] },
      deletingDisk: {
        entry: 'deleteDisk',
        exit: 'reportOutcome',
        on: {
          DELETE_DONE: [
            { guard: 'diskDeleted', target: 'finished', actions: 'deletePv' },
            { guard: 'keepsPhase', target: 'failed' },
            { target: 'markingFailed' },
          ],
        },
      },
      markingFailed: {
        entry: { type: 'setPhase', params: 'Failed' },
        on: {
          API_REPLY: {
            target: 'failed',
            actions: ['cachePhase', { type: 'report', params: 'pv-phase-written' }],
          },
        },
      },
      failed: {
        always: [
          { guard: 'backsOff', target: 'backingOff', actions: 'growBackoff' },
          { target: 'awaitingSync' },
        ],
      },
      awaitingSync: {
        after: { resync: 'released' },
        on: { PV_CHANGED: { target: 'released', actions: 'cachePhase' } },
      },
      backingOff: { after: { backoff: 'released' } },
      retained: {},
      finished: {},
    },
  });
}

/** The PV controller's `syncVolume` and `deleteVolumeOperation`. It knows nothing of pods, nodes or attachments. */
export function reclaimActor(config: Config) {
  const resync = loopOf('pvResync', config.ms);
  const retry = ({ volume }: Context) => timer({ actor: 'pv-controller', kind: 'retry', volume }, resync);
  return defineActor(toPvController.reclaim, createMachine(config), {
    input: ([volume], world) => ({
      volume,
      reclaimPolicy: world.volume(volume).reclaimPolicy,
      phase: firstStateOf(world.volume(volume)).phase,
    }),
    process: () => CONTROLLER_PROCESS,
    timers: { resync: retry, backoff: retry },
  });
}
