import { assign, setup, type StateValueFrom } from 'xstate';
import type { Config } from '../../../config.ts';
import { toManager } from '../../../controller-manager/addresses.ts';
import { defineActor } from '../../../define-actor.ts';
import { flexible } from '../../../events.ts';
import { toKubelet } from '../../../kubelet/addresses.ts';
import { withMember } from '../../../lists.ts';
import { tell, tellAll } from '../../../wiring.ts';
import type { InstanceState } from '../../records.ts';
import { toEc2 } from './addresses.ts';

export type InstanceEvent =
  | { type: 'ALREADY_RUNNING' | 'LAUNCH' | 'STOP' | 'START' | 'REBOOT' | 'TERMINATE' }
  | { type: 'DEVICE_UNRELEASED'; device: string };

interface Context {
  readonly node: string;
  /** Device names whose disk was pulled from under the guest. They stay unusable until it restarts. */
  readonly unreleased: readonly string[];
}

function createMachine({ ms }: Config) {
  return setup({
    types: {} as { context: Context; input: { node: string }; events: InstanceEvent },
    actions: {
      bootGuest: ({ context }) => tell(toKubelet.host(context.node), { type: 'BOOT' }),
      haltGuest: ({ context: { node } }) => [
        tell(toKubelet.host(node), { type: 'POWER_OFF' }),
        tellAll(toKubelet.device, { type: 'GUEST_RESET', node }),
        tellAll(toEc2.volume, { type: 'GUEST_RESET', node }),
      ],
      releaseNames: assign({ unreleased: [] }),
      freeVolumes: ({ context: { node } }) => tellAll(toEc2.volume, { type: 'INSTANCE_TERMINATED', node }),
    },
    delays: { boot: ms.instanceStart, stop: ms.instanceStop, terminate: ms.instanceTerminate },
  }).createMachine({
    id: 'instance',
    context: ({ input }) => ({ ...input, unreleased: [] }),
    initial: 'unknown',
    states: {
      unknown: { on: { ALREADY_RUNNING: 'running', LAUNCH: { target: 'running', actions: 'bootGuest' } } },
      running: {
        exit: ['haltGuest', 'releaseNames'],
        on: {
          STOP: 'stopping',
          REBOOT: 'rebooting',
          TERMINATE: 'shuttingDown',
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
      terminated: {},
    },
  });
}

const EC2_STATES: Record<StateValueFrom<ReturnType<typeof createMachine>>, InstanceState> = {
  unknown: 'unknown',
  running: 'running',
  rebooting: 'running',
  stopping: 'stopping',
  stopped: 'stopped',
  pending: 'pending',
  shuttingDown: 'shutting-down',
  terminated: 'terminated',
};

export function instanceActor(config: Config) {
  return defineActor(toEc2.instance, createMachine(config), {
    input: ([node]) => ({ node }),
    timers: {
      boot: ({ node }) => flexible({ actor: 'ec2', kind: 'instance-booted', node }),
      stop: ({ node }) => flexible({ actor: 'ec2', kind: 'instance-stopped', node }),
      terminate: ({ node }) => flexible({ actor: 'ec2', kind: 'instance-terminated', node }),
    },
    // Not a real message: it wakes the node controller's check on the instance, which would otherwise be idle.
    shares: ({ context, value }) => [
      tell(toManager.nodeLifecycle(context.node), { type: 'INSTANCE_CHANGED', state: EC2_STATES[value] }),
    ],
    view: ({ context, value }) => ({
      of: 'instance',
      ...context,
      state: EC2_STATES[value],
      guestUp: value === 'running',
    }),
  });
}
