import { assign, setup } from 'xstate';
import type { VolumeSpec } from '../../scenario/types.ts';
import { to } from '../addresses.ts';
import type { Config } from '../config.ts';
import type { ProviderError } from '../controller/operation-results.ts';
import { every, flexible, timer } from '../events.ts';
import { defineActor, note, PROVISIONER_PROCESS, send } from '../wiring.ts';

export type ProvisionerEvent = { type: 'RELEASED' } | { type: 'RPC_DONE'; error: ProviderError | null };

interface Context extends Pick<VolumeSpec, 'reclaimPolicy'> {
  readonly volume: string;
  readonly backoffMs: number;
}

const FIRST_BACKOFF_MS = 1000;
/** `DefaultResyncPeriod`. */
const RESYNC_TICK = every(900_000);

function createMachine({ on, ms, csi }: Config) {
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'reclaimPolicy'>;
      events: ProvisionerEvent;
    },
    guards: {
      policyIsDelete: ({ context }) => context.reclaimPolicy === 'Delete',
      // Without its own finalizer, the provisioner leaves a PV that someone else is deleting alone.
      pvIsNotItsBusiness: ({ event }) =>
        'pv' in event && event.pv !== 'live' && (event.pv === 'gone' || !on['honor-pv-reclaim-policy']),
      stillAttached: ({ event }) => on['delete-waits-for-va'] && 'hasVa' in event && event.hasVa === true,
      resyncRequeues: () => csi?.provisionerResyncs === true,
      diskDeleted: ({ event }) => event.type === 'RPC_DONE' && event.error === null,
    },
    actions: {
      callDriver: ({ context: { volume } }) =>
        send(
          to.driverDelete(volume),
          { type: 'CALL' },
          ms.apiLatency,
          flexible({ actor: 'driver', kind: 'rpc', volume, detail: 'delete' }),
        ),
      report: ({ context: { volume } }, error: ProviderError | null) =>
        note({ kind: 'delete-finished', volume, error, staysReleased: true }),
      deletePv: ({ context: { volume } }) =>
        send(
          to.claim(volume),
          { type: 'REMOVE_PV' },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'delete-pv', volume }),
        ),
      growBackoff: assign({
        backoffMs: ({ context }) =>
          Math.min(context.backoffMs * 2 || FIRST_BACKOFF_MS, csi?.provisionerBackoffCapMs ?? 0),
      }),
    },
    delays: { backoff: ({ context }) => context.backoffMs, resync: 0 },
  }).createMachine({
    id: 'provisioner',
    context: ({ input }) => ({ ...input, backoffMs: 0 }),
    initial: 'bound',
    states: {
      bound: { on: { RELEASED: [{ guard: 'policyIsDelete', target: 'checking' }, { target: 'finished' }] } },
      checking: {
        always: [
          { guard: 'pvIsNotItsBusiness', target: 'finished' },
          { guard: 'stillAttached', target: 'backingOff', actions: { type: 'report', params: 'va-exists' } },
          { target: 'deleting' },
        ],
      },
      deleting: {
        entry: 'callDriver',
        on: {
          RPC_DONE: [
            {
              guard: 'diskDeleted',
              target: 'finished',
              actions: [{ type: 'report', params: null }, 'deletePv'],
            },
            { target: 'backingOff', actions: { type: 'report', params: ({ event }) => event.error } },
          ],
        },
      },
      // The phase stays Released, whatever goes wrong.
      backingOff: {
        entry: 'growBackoff',
        after: { backoff: 'checking' },
        initial: 'waiting',
        states: {
          waiting: { always: { guard: 'resyncRequeues', target: 'awaitingResync' } },
          awaitingResync: { after: { resync: '#provisioner.checking' } },
        },
      },
      finished: {},
    },
  });
}

/** The delete path of the external-provisioner. */
export function provisionerActor(config: Config) {
  return defineActor(to.provisioner, {
    machine: createMachine(config),
    input: ([volume], world) => ({ volume, reclaimPolicy: world.volume(volume).reclaimPolicy }),
    process: () => PROVISIONER_PROCESS,
    timer: (name, { context: { volume } }) =>
      name === 'resync'
        ? timer({ actor: 'provisioner', kind: 'resync', volume }, RESYNC_TICK)
        : timer({ actor: 'provisioner', kind: 'retry', volume }),
    facts: (_, [volume], { listers }) => ({
      pv: listers.pvState(volume),
      hasVa: listers.hasVolumeAttachment(volume),
    }),
  });
}
