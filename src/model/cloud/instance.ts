import { assign, setup, type StateValueFrom } from 'xstate';
import { to } from '../addresses.ts';
import type { Config } from '../config.ts';
import { flexible } from '../events.ts';
import { withMember } from '../lists.ts';
import { defineActor, tell, tellAll } from '../wiring.ts';
import type { InstanceState } from './records.ts';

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
      bootGuest: ({ context }) => tell(to.host(context.node), { type: 'BOOT' }),
      haltGuest: ({ context: { node } }) => [
        tell(to.host(node), { type: 'POWER_OFF' }),
        tellAll(to.device, { type: 'GUEST_RESET', node }),
        tellAll(to.volume, { type: 'GUEST_RESET', node }),
      ],
      releaseNames: assign({ unreleased: [] }),
      freeVolumes: ({ context: { node } }) => tellAll(to.volume, { type: 'INSTANCE_TERMINATED', node }),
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
  return defineActor(to.instance, {
    machine: createMachine(config),
    input: ([node]) => ({ node }),
    timer(name, { context: { node } }) {
      if (name === 'boot') return flexible({ actor: 'ec2', kind: 'instance-booted', node });
      return flexible({
        actor: 'ec2',
        kind: name === 'stop' ? 'instance-stopped' : 'instance-terminated',
        node,
      });
    },
    // Not a real message: it wakes the node controller's check on the instance, which would otherwise be idle.
    shares: ({ context, value }) => [
      tell(to.nodeLifecycle(context.node), { type: 'INSTANCE_CHANGED', state: EC2_STATES[value] }),
    ],
    view: ({ context, value }) => ({
      of: 'instance',
      ...context,
      state: EC2_STATES[value],
      guestUp: value === 'running',
    }),
  });
}
