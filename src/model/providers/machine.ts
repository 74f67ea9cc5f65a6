import { assign, setup, type StateValue } from 'xstate';
import type { AddressOf, PerNode } from '../address.ts';
import type { Config } from '../config.ts';
import { toManager } from '../controller-manager/addresses.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor, type ReadOnly } from '../define-actor.ts';
import { flexible } from '../events.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import { withMember } from '../lists.ts';
import { wakeWatchersOf } from '../node-watchers.ts';
import { toOutages } from '../outages/addresses.ts';
import { tell, tellAll } from '../wiring.ts';
import type { World } from '../world.ts';
import type { InstanceState } from './records.ts';
import type { CloudParty } from './vocabulary.ts';

export type InstanceEvent =
  | { type: 'ALREADY_RUNNING' | 'LAUNCH' | 'STOP' | 'START' | 'REBOOT' | 'TERMINATE' }
  | { type: 'SHUT_DOWN' | 'GUEST_HALTED' | 'ADD_INTERFACE' | 'REMOVE_INTERFACE' }
  | { type: 'DEVICE_UNRELEASED'; device: string };

interface Context {
  readonly node: string;
  /** Device names whose disk was pulled from under the guest. They stay unusable until it restarts. */
  readonly unreleased: readonly string[];
  /** Its kubelet holds up any shutdown, and not only one that is asked to be graceful. */
  readonly isGraceful: boolean;
  /** Its volumes and its network interfaces share these. */
  readonly limit: number;
  /** Only then does an interface take a slot from the volumes. */
  readonly sharesSlots: boolean;
  /** Those beyond the ones that it was launched with. */
  readonly interfaces: number;
}

/** What a cloud adds to the life of a virtual machine. */
export interface Hosting {
  readonly address: AddressOf<InstanceEvent, PerNode>;
  readonly party: Exclude<CloudParty, 'cinder'>;
  /** Whatever must hear that a machine's guest is gone, or the machine itself. */
  readonly attachments: AddressOf<{ type: 'GUEST_RESET' | 'INSTANCE_TERMINATED'; node: string }>;
  readonly slotsUsed: (node: string, world: ReadOnly<World>) => number;
}

function createMachine({ ms, csi, cloud }: Config, { attachments }: Hosting) {
  return setup({
    types: {} as {
      context: Context;
      input: Omit<Context, 'unreleased' | 'interfaces'>;
      events: InstanceEvent & { slotsUsed?: number };
    },
    guards: {
      isGraceful: ({ context }) => context.isGraceful,
      hasSharedSlot: ({ context: { sharesSlots, limit, interfaces }, event }) =>
        sharesSlots && interfaces + (event.slotsUsed ?? 0) < limit,
      hasInterface: ({ context }) => context.interfaces > 0,
    },
    actions: {
      bootGuest: ({ context }) => tell(toKubelet.host(context.node), { type: 'BOOT' }),
      haltGuest: ({ context: { node } }) => [
        tell(toKubelet.host(node), { type: 'POWER_OFF' }),
        tellAll(toKubelet.device, { type: 'GUEST_RESET', node }),
        tellAll(attachments, { type: 'GUEST_RESET', node }),
      ],
      beginShutdown: ({ context }) => tell(toOutages.shutdown(context.node), { type: 'BEGIN' }),
      addInterfaces: assign(({ context }, more: number) => ({ interfaces: context.interfaces + more })),
      informPlugin: ({ context }) =>
        csi ? tell(toCsi.nodePlugin(context.node), { type: 'SLOTS_CHANGED' }) : [],
      wakeWatchers: ({ context }) => wakeWatchersOf(context.node),
      releaseNames: assign({ unreleased: [] }),
      freeVolumes: ({ context: { node } }) => tellAll(attachments, { type: 'INSTANCE_TERMINATED', node }),
    },
    delays: { boot: ms.instanceStart, stop: ms.instanceStop, terminate: ms.instanceTerminate },
  }).createMachine({
    id: 'instance',
    context: ({ input }) => ({ ...input, unreleased: [], interfaces: 0 }),
    initial: 'unknown',
    states: {
      unknown: { on: { ALREADY_RUNNING: 'running', LAUNCH: { target: 'running', actions: 'bootGuest' } } },
      running: {
        exit: ['haltGuest', 'releaseNames'],
        initial: 'serving',
        states: {
          serving: {
            on: {
              STOP: [{ guard: 'isGraceful', target: 'halting.toStop' }, { target: '#instance.stopping' }],
              REBOOT: [
                { guard: 'isGraceful', target: 'halting.toReboot' },
                { target: '#instance.rebooting' },
              ],
              TERMINATE: [
                { guard: 'isGraceful', target: 'halting.toTerminate' },
                { target: '#instance.shuttingDown' },
              ],
              SHUT_DOWN: 'halting',
            },
          },
          halting: {
            entry: 'beginShutdown',
            initial: 'byItself',
            states: {
              byItself: {
                on: { GUEST_HALTED: '#instance.stopping', STOP: 'toStop', TERMINATE: 'toTerminate' },
              },
              toReboot: {
                on: { GUEST_HALTED: '#instance.rebooting', STOP: 'toStop', TERMINATE: 'toTerminate' },
              },
              toStop: { on: { GUEST_HALTED: '#instance.stopping', TERMINATE: 'toTerminate' } },
              toTerminate: { on: { GUEST_HALTED: '#instance.shuttingDown' } },
            },
          },
        },
        on: {
          ...(!cloud.lacks.includes('add-interface') && {
            ADD_INTERFACE: {
              guard: 'hasSharedSlot',
              actions: [{ type: 'addInterfaces', params: 1 }, 'informPlugin'],
            },
            REMOVE_INTERFACE: {
              guard: 'hasInterface',
              actions: [{ type: 'addInterfaces', params: -1 }, 'informPlugin'],
            },
          }),
          DEVICE_UNRELEASED: {
            actions: assign({
              unreleased: ({ context, event }) => withMember(context.unreleased, event.device),
            }),
          },
        },
      },
      rebooting: {
        after: { boot: { target: 'running', actions: 'bootGuest' } },
        on: { STOP: 'stopping', TERMINATE: 'shuttingDown' },
      },
      stopping: { after: { stop: 'stopped' }, on: { TERMINATE: 'shuttingDown' } },
      stopped: { on: { START: 'pending', TERMINATE: 'shuttingDown' } },
      pending: {
        after: { boot: { target: 'running', actions: 'bootGuest' } },
        on: { TERMINATE: 'shuttingDown' },
      },
      shuttingDown: { after: { terminate: { target: 'terminated', actions: 'freeVolumes' } } },
      terminated: { entry: 'wakeWatchers' },
    },
  });
}

const REPORTED_STATES = {
  unknown: 'unknown',
  serving: 'running',
  byItself: 'running',
  toReboot: 'running',
  rebooting: 'running',
  toStop: 'stopping',
  stopping: 'stopping',
  stopped: 'stopped',
  pending: 'pending',
  toTerminate: 'shutting-down',
  shuttingDown: 'shutting-down',
  terminated: 'terminated',
} as const satisfies Record<string, InstanceState>;

/** Goes down to the innermost state, which has a name of its own. */
function stateOf(value: StateValue): InstanceState {
  if (typeof value === 'string') return REPORTED_STATES[value as keyof typeof REPORTED_STATES];
  return stateOf(Object.values(value)[0] ?? 'unknown');
}

/** An EC2 instance or a Nova server, which start, stop and go alike. */
export function instanceActor(config: Config, hosting: Hosting) {
  const { address, party: actor, slotsUsed } = hosting;
  return defineActor(address, createMachine(config, hosting), {
    input([node], world) {
      const spec = world.node(node);
      return {
        node,
        isGraceful: spec.gracefulShutdown ?? false,
        limit: config.cloud.attachLimit(spec),
        sharesSlots: spec.hypervisor === 'nitro',
      };
    },
    facts: {
      slotsUsed: ({ type }, [node], world) => type === 'ADD_INTERFACE' && slotsUsed(node, world),
    },
    timers: {
      boot: ({ node }) => flexible({ actor, kind: 'instance-booted', node }),
      stop: ({ node }) => flexible({ actor, kind: 'instance-stopped', node }),
      terminate: ({ node }) => flexible({ actor, kind: 'instance-terminated', node }),
    },
    // Not a real message: it wakes the node controller's check on the instance, which would otherwise be idle.
    shares: ({ context, value }) => [
      tell(toManager.nodeLifecycle(context.node), { type: 'INSTANCE_CHANGED', state: stateOf(value) }),
    ],
    view: ({ context: { node, unreleased, limit, interfaces }, value }) => ({
      of: 'instance',
      node,
      unreleased,
      interfaces,
      slots: limit - interfaces,
      state: stateOf(value),
      guestUp: typeof value === 'object',
    }),
  });
}
