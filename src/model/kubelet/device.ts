import { assign, setup } from 'xstate';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { flexible } from '../events.ts';
import { note, tell } from '../wiring.ts';
import { toKubelet } from './addresses.ts';
import { extraMounts } from './guest-facts.ts';

export type DeviceEvent =
  | { type: 'PLUGGED'; device: string }
  | { type: 'UNPLUGGED' }
  | { type: 'MOUNTED' }
  | { type: 'UNMOUNTED' | 'FAULT_ENDED' }
  | { type: 'GUEST_RESET'; node: string };

interface Context {
  readonly volume: string;
  readonly node: string;
  /** It is found by its path, so no link that is named after the volume matters. */
  readonly byPath: boolean;
  /** The guest keeps the name of a disk that is pulled from under it: kubernetes#31891. */
  readonly keepsName: boolean;
  readonly device: string;
  readonly udevLagMs: number;
  /** On Nitro, the by-id link of its last attachment is still there. */
  readonly staleLink: boolean;
}

function createMachine({ cloud }: Config) {
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'node' | 'byPath' | 'keepsName'>;
      events: DeviceEvent & { udevLagMs?: number; held?: true };
    },
    guards: {
      udevKeepsUp: ({ context }) => context.udevLagMs === 0,
      linkGoesAtOnce: ({ context }) => context.byPath || context.udevLagMs === 0,
      hasStaleLink: ({ context }) => context.staleLink,
      somethingHoldsIt: ({ event }) => event.held === true,
      nothingHoldsIt: ({ event }) => !event.held,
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
      pulledFromGuest: ({ context: { volume, node, device, keepsName } }) => [
        note({ kind: 'device-pulled', volume, node }),
        ...(keepsName ? cloud.deviceUnreleased(node, device) : []),
      ],
    },
    delays: { udevAdd: ({ context }) => context.udevLagMs, udevRemove: ({ context }) => context.udevLagMs },
  }).createMachine({
    id: 'device',
    context: ({ input }) => ({ ...input, device: '', udevLagMs: 0, staleLink: false }),
    initial: 'absent',
    states: {
      absent: { on: { PLUGGED: { target: 'appearing', actions: 'plugIn' } } },
      appearing: {
        always: { guard: 'udevKeepsUp', target: 'free' },
        after: { udevAdd: 'free' },
        on: {
          UNPLUGGED: [{ guard: 'hasStaleLink', target: 'lingering' }, { target: 'absent' }],
          MOUNTED: 'open',
        },
      },
      // The disk is gone but udev has yet to remove its link, which now leads to whichever disk gets that number.
      lingering: {
        always: { guard: 'linkGoesAtOnce', target: 'absent', actions: 'removeLink' },
        after: { udevRemove: { target: 'absent', actions: 'removeLink' } },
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
}

/** One volume's block device inside one guest. */
export function deviceActor(config: Config) {
  return defineActor(toKubelet.device, createMachine(config), {
    input([volume, node], world) {
      const spec = world.node(node);
      const byPath = config.cloud.deviceLookup(spec, config) === 'path';
      return { volume, node, byPath, keepsName: byPath && spec.mountedDetach !== 'leaves-stale-line' };
    },
    timers: {
      udevAdd: ({ volume, node }) => flexible({ actor: 'kubelet', kind: 'device-appears', volume, node }),
      udevRemove: ({ volume, node }) => flexible({ actor: 'kubelet', kind: 'link-removed', volume, node }),
    },
    shares({ value, context: { volume, node, device, staleLink } }) {
      const plugged = value !== 'absent' && value !== 'lingering';
      const link = plugged && value !== 'appearing' ? 'current' : staleLink ? 'stale' : 'none';
      return [
        tell(toKubelet.host(node), { type: 'DEVICE', volume, device: plugged ? device : null, link }),
        config.cloud.guestHolds(volume, node, typeof value === 'object'),
      ];
    },
    facts: {
      udevLagMs: ({ type }, [volume, node], { faults }) =>
        (type === 'PLUGGED' || type === 'UNPLUGGED') &&
        faults.striking('udev-lag', { volume, nodes: [node] })[0]?.lagMs,
      held: ({ type }, [volume, node], world) =>
        (type === 'UNMOUNTED' || type === 'FAULT_ENDED') &&
        (world.faults.striking('device-held', { volume, nodes: [node] }).length > 0 ||
          extraMounts([volume, node], world).length > 0),
    },
    view: ({ value, context: { volume, node } }) => ({
      of: 'device',
      volume,
      node,
      state: typeof value === 'object' ? value.open : value,
    }),
  });
}
