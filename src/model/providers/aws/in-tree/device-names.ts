import { assign, setup } from 'xstate';
import { keyedRandom } from '../../../../engine/random.ts';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { withItem } from '../../../lists.ts';
import { CONTROLLER_PROCESS, tell } from '../../../wiring.ts';
import type { Mapping } from '../../records.ts';
import { toProvider } from './addresses.ts';

export type DeviceNamesEvent =
  | { type: 'RESERVE'; volume: string; mappings: readonly Mapping[] }
  | { type: 'RELEASE'; volume: string }
  | { type: 'DEPRIORITISE'; device: string }
  | { type: 'ALREADY_GIVEN'; devices: readonly string[] };

interface Context {
  readonly node: string;
  /** The two-letter endings in the order in which they will be tried, run together. */
  readonly order: string;
  /** The provider's `attaching` map. */
  readonly reserved: readonly Mapping[];
}

const PREFIX = '/dev/xvd';
const LETTERS = Array.from('abcdefghijklmnopqrstuvwxyz');
const ALL_ENDINGS = LETTERS.slice(1).flatMap((first) => LETTERS.map((second) => first + second));
const ROTATING_ENDINGS = ALL_ENDINGS.slice(0, 52);

/** The order of a new allocator. Under LRU, names never used tie and come out in random order. */
function startingEndings(node: string, seed: number, { on }: Config): readonly string[] {
  if (!on['lru-device-names']) return on['sequential-device-names'] ? ROTATING_ENDINGS : ALL_ENDINGS;
  const draws = new Map(ROTATING_ENDINGS.map((ending) => [ending, keyedRandom(seed, `${node} ${ending}`)]));
  return ROTATING_ENDINGS.toSorted((a, b) => (draws.get(a) ?? 0) - (draws.get(b) ?? 0));
}

/** The device paths of the volumes that a node holds at time 0. */
export function firstDevices(count: number, node: string, seed: number, config: Config): string[] {
  const endings = new Set([...startingEndings(node, seed, config), ...ALL_ENDINGS]);
  return [...endings].slice(0, count).map((ending) => PREFIX + ending);
}

function devicesOf(order: string): string[] {
  return (order.match(/../g) ?? []).map((ending) => PREFIX + ending);
}

function orderOf(devices: readonly string[]): string {
  return devices.map((device) => device.slice(PREFIX.length)).join('');
}

function createMachine({ on }: Config) {
  /** `getMountDevice`: a volume that is already listed keeps its name; another gets the first one free. */
  const choose = ({ order, reserved }: Context, event: DeviceNamesEvent) => {
    if (event.type !== 'RESERVE') return { device: undefined, alreadyAttached: false };
    const taken = [...event.mappings, ...reserved];
    const listed = taken.find(({ volume }) => volume === event.volume);
    const device =
      listed?.device ?? devicesOf(order).find((each) => taken.every((mapping) => mapping.device !== each));
    return { device, alreadyAttached: listed !== undefined };
  };
  const rotatePast = (order: string, device: string) => {
    const devices = devicesOf(order);
    const next = devices.indexOf(device) + 1;
    return orderOf([...devices.slice(next), ...devices.slice(0, next)]);
  };
  const moveToBack = (order: string, device: string) =>
    orderOf(devicesOf(order).toSorted((a, b) => Number(a === device) - Number(b === device)));
  const rotates = on['sequential-device-names'] && !on['lru-device-names'];
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'node' | 'order'>; events: DeviceNamesEvent },
    guards: { leastRecentlyUsed: () => on['lru-device-names'] },
    actions: {
      reserve: assign(({ context, event }) => {
        const { device, alreadyAttached } = choose(context, event);
        if (event.type !== 'RESERVE' || device === undefined || alreadyAttached) return {};
        const { volume } = event;
        return {
          order: rotates ? rotatePast(context.order, device) : context.order,
          // In 1.3 the map is made afresh for each call, so two attaches can pick the same name.
          reserved: on['shared-attaching-map']
            ? withItem(context.reserved, 'volume', volume, { volume, device })
            : [],
        };
      }),
    },
  }).createMachine({
    id: 'deviceNames',
    context: ({ input }) => ({ ...input, reserved: [] }),
    initial: 'allocating',
    states: {
      allocating: {
        on: {
          RESERVE: {
            actions: [
              ({ context, event }) =>
                tell(toProvider.attachDisk(event.volume), { type: 'DEVICE_NAME', ...choose(context, event) }),
              'reserve',
            ],
          },
          RELEASE: {
            actions: assign({
              reserved: ({ context, event }) => withItem(context.reserved, 'volume', event.volume, null),
            }),
          },
          DEPRIORITISE: {
            guard: 'leastRecentlyUsed',
            actions: assign({ order: ({ context, event }) => moveToBack(context.order, event.device) }),
          },
          ALREADY_GIVEN: {
            actions: assign({
              order: ({ context, event }) =>
                rotates || on['lru-device-names']
                  ? event.devices.reduce(moveToBack, context.order)
                  : context.order,
            }),
          },
        },
      },
    },
  });
}

/** The provider's device allocator for one node. */
export function deviceNamesActor(config: Config) {
  return defineActor(toProvider.deviceNames, createMachine(config), {
    input: ([node], world) => ({ node, order: startingEndings(node, world.seed, config).join('') }),
    process: () => CONTROLLER_PROCESS,
  });
}
