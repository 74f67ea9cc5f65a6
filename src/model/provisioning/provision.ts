import { assign, setup } from 'xstate';
import { keyedRandom } from '../../engine/random.ts';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import {
  awaitRetry,
  nextProvisionerBackoffMs,
  outlastsResync,
  PROVISIONER_RESYNC_TICK,
} from '../csi/provisioner.ts';
import { defineActor, type ReadOnly } from '../define-actor.ts';
import { flexible, loopOf, timer } from '../events.ts';
import { nextBackoffMs } from '../operation-slot.ts';
import type { ProviderError } from '../providers/errors.ts';
import { CONTROLLER_PROCESS, note, PROVISIONER_PROCESS, send, tell } from '../wiring.ts';
import type { World } from '../world.ts';
import { toProvisioning } from './addresses.ts';

export type ProvisionEvent =
  { type: 'CLAIM'; isWanted: boolean } | { type: 'RPC_DONE'; error: ProviderError | null };

interface Context {
  readonly volume: string;
  readonly isWanted: boolean;
  /** `claimsInProgress`: the last error leaves open whether a disk exists, so it goes on even without the claim. */
  readonly isInProgress: boolean;
  readonly backoffMs: number;
}

/** The zone of the selected node. With Immediate binding, one that has a node, picked by a hash of the claim's name. */
function zoneFor(volume: string, world: ReadOnly<World>): string {
  const selected = world.listers.claim(volume)?.selectedNode ?? null;
  if (selected !== null) return world.nodeZone(selected);
  const zones = [
    ...new Set(
      world.nodeNames.filter((node) => world.listers.nodeObject(node)).map((node) => world.nodeZone(node)),
    ),
  ].toSorted();
  return (
    world.volume(volume).zone ??
    zones[Math.floor(keyedRandom(world.seed, volume) * zones.length)] ??
    world.volumeZone(volume)
  );
}

function createMachine(config: Config) {
  const { ms, csi, cloud } = config;
  const creator = ({ volume }: Context) => cloud.creator(volume, config);
  const leavesItOpen = (error: ProviderError) =>
    error === 'deadline-exceeded' ||
    (csi?.abortsFailedCreate === true && error !== 'IdempotentParameterMismatch');
  return setup({
    types: {} as { context: Context; input: { volume: string }; events: ProvisionEvent & { zone?: string } },
    guards: {
      shouldProvision: ({ context }) => context.isWanted || context.isInProgress,
      diskCreated: ({ event }) => event.type === 'RPC_DONE' && event.error === null,
      outlastsResync,
      isExternal: () => csi !== null,
      resyncRequeues: ({ context }) => csi !== null && context.isWanted,
    },
    actions: {
      createDisk({ context, event: { zone = '' } }) {
        const { volume } = context;
        const route = flexible({ actor: 'driver', kind: 'rpc', volume, detail: 'create' });
        const call = { type: 'CALL', zone } as const;
        return [
          csi ? send(creator(context), call, ms.apiLatency, route) : tell(creator(context), call),
          note({ kind: 'provision-started', volume, zone }),
        ];
      },
      cancelCall: ({ context }) => tell(creator(context), { type: 'CALLER_GONE' }),
      report: ({ context: { volume } }, error: ProviderError | null) =>
        note({ kind: 'provision-finished', volume, error }),
      countFailure: assign(({ context: { backoffMs } }, error: ProviderError | null) => ({
        isInProgress: error !== null && leavesItOpen(error),
        backoffMs: (csi ? nextProvisionerBackoffMs : nextBackoffMs)(backoffMs, config),
      })),
      createPv: ({ context: { volume } }) =>
        send(
          toApi.claim(volume),
          { type: 'CREATE_PV' },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'create-pv', volume }),
        ),
    },
    delays: {
      deadline: csi?.provisionerTimeoutMs ?? 0,
      backoff: ({ context }) => context.backoffMs,
      resync: 0,
    },
  }).createMachine({
    id: 'provision',
    context: ({ input }) => ({ ...input, isWanted: false, isInProgress: false, backoffMs: 0 }),
    initial: 'idle',
    on: { CLAIM: { actions: assign({ isWanted: ({ event }) => event.isWanted }) } },
    states: {
      idle: { always: { guard: 'shouldProvision', target: 'creating' } },
      creating: {
        entry: 'createDisk',
        initial: 'calling',
        on: {
          RPC_DONE: [
            {
              guard: 'diskCreated',
              target: 'provisioned',
              actions: [{ type: 'report', params: null }, 'createPv'],
            },
            {
              target: 'backingOff',
              actions: [
                { type: 'report', params: ({ event }) => event.error },
                { type: 'countFailure', params: ({ event }) => event.error },
              ],
            },
          ],
        },
        states: {
          calling: { always: { guard: 'isExternal', target: 'withinDeadline' } },
          withinDeadline: {
            after: {
              deadline: {
                target: '#provision.backingOff',
                actions: [
                  'cancelCall',
                  { type: 'report', params: 'deadline-exceeded' },
                  { type: 'countFailure', params: 'deadline-exceeded' },
                ],
              },
            },
          },
        },
      },
      backingOff: awaitRetry('#provision.idle'),
      provisioned: {},
    },
  });
}

/** `provisionClaimOperation`, in the external-provisioner or, for the in-tree code, in the PV controller. It never gives up. */
export function provisionActor(config: Config) {
  const { csi, ms } = config;
  const actor = csi ? 'provisioner' : 'pv-controller';
  const retryTick = csi ? undefined : loopOf('pvResync', ms);
  return defineActor(toProvisioning.provision, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => (csi ? PROVISIONER_PROCESS : CONTROLLER_PROCESS),
    timers: {
      deadline: ({ volume }) => timer({ actor: 'provisioner', kind: 'create-timeout', volume }),
      backoff: ({ volume }) => timer({ actor, kind: 'create-retry', volume }, retryTick),
      resync: ({ volume }) =>
        timer({ actor, kind: 'create-retry', volume, detail: 'resync' }, PROVISIONER_RESYNC_TICK),
    },
    facts: { zone: (_, [volume], world) => zoneFor(volume, world) },
  });
}
