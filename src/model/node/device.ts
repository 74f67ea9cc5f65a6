import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import { flexible } from '../events.ts';
import { defineActor, note, tell } from '../wiring.ts';

export type DeviceEvent =
  | { type: 'PLUGGED'; device: string; udevLagMs?: number }
  | { type: 'UNPLUGGED' | 'MOUNTED' }
  | { type: 'UNMOUNTED' | 'FAULT_ENDED'; held?: boolean }
  | { type: 'GUEST_RESET'; node: string };

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly xen: boolean;
  readonly device: string;
  readonly udevLagMs: number;
}

const machine = setup({
  types: {} as { context: Context; input: Pick<Context, 'volume' | 'node' | 'xen'>; events: DeviceEvent },
  guards: {
    udevKeepsUp: ({ context }) => context.udevLagMs === 0,
    somethingHoldsIt: ({ event }) => 'held' in event && event.held === true,
    nothingHoldsIt: ({ event }) => 'held' in event && event.held === false,
    onThisInstance: ({ context, event }) => event.type === 'GUEST_RESET' && event.node === context.node,
  },
  actions: {
    // On Xen the guest's block driver keeps the name of a disk that was pulled from under it: kubernetes#31891.
    pulledFromGuest: ({ context: { volume, node, device, xen } }) => [
      note({ kind: 'device-pulled', volume, node }),
      ...(xen ? [tell(to.instance(node), { type: 'DEVICE_UNRELEASED', device })] : []),
    ],
  },
  delays: { udev: ({ context }) => context.udevLagMs },
}).createMachine({
  id: 'device',
  context: ({ input }) => ({ ...input, device: '', udevLagMs: 0 }),
  initial: 'absent',
  states: {
    absent: {
      on: {
        PLUGGED: {
          target: 'appearing',
          actions: assign(({ event }) => ({ device: event.device, udevLagMs: event.udevLagMs ?? 0 })),
        },
      },
    },
    appearing: {
      always: { guard: 'udevKeepsUp', target: 'free' },
      after: { udev: 'free' },
      on: { UNPLUGGED: 'absent' },
    },
    free: { on: { MOUNTED: 'open', UNPLUGGED: 'absent' } },
    open: {
      initial: 'mounted',
      on: {
        UNPLUGGED: { target: 'absent', actions: 'pulledFromGuest' },
        GUEST_RESET: { guard: 'onThisInstance', target: 'free' },
      },
      states: {
        mounted: {
          on: { UNMOUNTED: [{ guard: 'somethingHoldsIt', target: 'held' }, { target: '#device.free' }] },
        },
        held: {
          on: { MOUNTED: 'mounted', FAULT_ENDED: { guard: 'nothingHoldsIt', target: '#device.free' } },
        },
      },
    },
  },
});

/** One volume's block device inside one guest. */
export function deviceActor() {
  return defineActor(to.device, {
    machine,
    input: ([volume, node], world) => ({ volume, node, xen: world.node(node).hypervisor === 'xen' }),
    timer: (_, { context: { volume, node } }) =>
      flexible({ actor: 'kubelet', kind: 'device-appears', volume, node }),
    shares: ({ value, context: { volume, node, device } }) => [
      tell(to.host(node), {
        type: 'DEVICE',
        volume,
        device: value === 'absent' || value === 'appearing' ? null : device,
      }),
      tell(to.volume(volume), { type: 'GUEST', node, holds: typeof value === 'object' }),
    ],
    facts({ type }, [volume, node], { faults }) {
      const target = { volume, nodes: [node] };
      if (type === 'PLUGGED') return { udevLagMs: faults.striking('udev-lag', target)[0]?.lagMs ?? 0 };
      if (type !== 'UNMOUNTED' && type !== 'FAULT_ENDED') return undefined;
      return { held: faults.striking('device-held', target).length > 0 };
    },
    view: ({ value, context: { volume, node } }) => ({
      of: 'device',
      volume,
      node,
      state: typeof value === 'object' ? value.open : value,
    }),
  });
}
