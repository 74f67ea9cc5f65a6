import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import { flexible } from '../events.ts';
import { defineActor, note, tell } from '../wiring.ts';

export type DeviceEvent =
  | { type: 'PLUGGED'; device: string; udevLagMs?: number }
  | { type: 'UNPLUGGED'; udevLagMs?: number }
  | { type: 'MOUNTED' }
  | { type: 'UNMOUNTED' | 'FAULT_ENDED'; held?: boolean }
  | { type: 'GUEST_RESET'; node: string };

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly xen: boolean;
  readonly device: string;
  readonly udevLagMs: number;
  /** On Nitro, the by-id link of its last attachment is still there. */
  readonly staleLink: boolean;
}

const machine = setup({
  types: {} as { context: Context; input: Pick<Context, 'volume' | 'node' | 'xen'>; events: DeviceEvent },
  guards: {
    udevKeepsUp: ({ context }) => context.udevLagMs === 0,
    linkGoesAtOnce: ({ context }) => context.xen || context.udevLagMs === 0,
    hasStaleLink: ({ context }) => context.staleLink,
    somethingHoldsIt: ({ event }) => 'held' in event && event.held === true,
    nothingHoldsIt: ({ event }) => 'held' in event && event.held === false,
    onThisInstance: ({ context, event }) => event.type === 'GUEST_RESET' && event.node === context.node,
  },
  actions: {
    plugIn: assign(({ event }) =>
      event.type === 'PLUGGED' ? { device: event.device, udevLagMs: event.udevLagMs ?? 0 } : {},
    ),
    unplug: assign(({ event }) =>
      event.type === 'UNPLUGGED' ? { staleLink: true, udevLagMs: event.udevLagMs ?? 0 } : {},
    ),
    removeLink: assign({ staleLink: false }),
    // On Xen the guest's block driver keeps the name of a disk that was pulled from under it: kubernetes#31891.
    pulledFromGuest: ({ context: { volume, node, device, xen } }) => [
      note({ kind: 'device-pulled', volume, node }),
      ...(xen ? [tell(to.instance(node), { type: 'DEVICE_UNRELEASED', device })] : []),
    ],
  },
  delays: { udev: ({ context }) => context.udevLagMs },
}).createMachine({
  id: 'device',
  context: ({ input }) => ({ ...input, device: '', udevLagMs: 0, staleLink: false }),
  initial: 'absent',
  states: {
    absent: { on: { PLUGGED: { target: 'appearing', actions: 'plugIn' } } },
    appearing: {
      always: { guard: 'udevKeepsUp', target: 'free' },
      after: { udev: 'free' },
      on: {
        UNPLUGGED: [{ guard: 'hasStaleLink', target: 'lingering' }, { target: 'absent' }],
        MOUNTED: 'open',
      },
    },
    // The disk is gone but udev has yet to remove its link, which now leads to whichever disk gets that number.
    lingering: {
      always: { guard: 'linkGoesAtOnce', target: 'absent', actions: 'removeLink' },
      after: { udev: { target: 'absent', actions: 'removeLink' } },
      on: { PLUGGED: { target: 'appearing', actions: 'plugIn' } },
    },
    free: {
      entry: 'removeLink',
      on: { MOUNTED: 'open', UNPLUGGED: { target: 'lingering', actions: 'unplug' } },
    },
    open: {
      initial: 'mounted',
      on: {
        UNPLUGGED: { target: 'lingering', actions: ['pulledFromGuest', 'unplug'] },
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
    timer: (_, { value, context: { volume, node } }) =>
      flexible({
        actor: 'kubelet',
        kind: value === 'lingering' ? 'link-removed' : 'device-appears',
        volume,
        node,
      }),
    shares({ value, context: { volume, node, device, staleLink } }) {
      const plugged = value !== 'absent' && value !== 'lingering';
      const link = plugged && value !== 'appearing' ? 'current' : staleLink ? 'stale' : 'none';
      return [
        tell(to.host(node), { type: 'DEVICE', volume, device: plugged ? device : null, link }),
        tell(to.volume(volume), { type: 'GUEST', node, holds: typeof value === 'object' }),
      ];
    },
    facts({ type }, [volume, node], { faults }) {
      const target = { volume, nodes: [node] };
      if (type === 'PLUGGED' || type === 'UNPLUGGED')
        return { udevLagMs: faults.striking('udev-lag', target)[0]?.lagMs ?? 0 };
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
