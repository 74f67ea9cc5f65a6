import { assign, setup } from 'xstate';
import type { Config } from '../../../config.ts';
import { defineActor } from '../../../define-actor.ts';
import { withItem, withMember } from '../../../lists.ts';
import { DRIVER_PROCESS, tell } from '../../../wiring.ts';
import type { Mapping } from '../../records.ts';
import { toDriver } from './addresses.ts';

export type DriverDeviceNamesEvent =
  | { type: 'RESERVE'; volume: string; mappings: readonly Mapping[] }
  | { type: 'RELEASE'; volume: string }
  | { type: 'REFUSED'; device: string };

interface Context {
  readonly node: string;
  readonly reserved: readonly Mapping[];
  readonly refused: readonly string[];
}

function named(prefix: string, first: string, last: string): string[] {
  const letters = 'abcdefghijklmnopqrstuvwxyz';
  return Array.from(
    letters.slice(letters.indexOf(first), letters.indexOf(last) + 1),
    (letter) => prefix + letter,
  );
}

const FEW_DEVICES = [...named('/dev/xvdb', 'a', 'z'), ...named('/dev/xvdc', 'a', 'z')];

const MANY_DEVICES = [
  ...named('/dev/xvda', 'a', 'z'),
  ...named('/dev/xvdb', 'a', 'z'),
  ...named('/dev/xvdd', 'a', 'x'),
  ...named('/dev/xvd', 'b', 'z'),
  ...named('/dev/sd', 'b', 'z'),
  '/dev/sda2',
];

/** The driver's names, in the order in which it tries them. */
export function driverDevices({ csi }: Config): readonly string[] {
  return csi?.fewDeviceNames ? FEW_DEVICES : MANY_DEVICES;
}

/** A volume that is listed or reserved keeps its name. Another gets the first one free, so names are reused at once. */
function choose(
  { reserved, refused }: Context,
  volume: string,
  mappings: readonly Mapping[],
  config: Config,
) {
  const taken = [...mappings, ...reserved];
  const listed = taken.find((mapping) => mapping.volume === volume);
  const free = driverDevices(config).filter((device) => taken.every((mapping) => mapping.device !== device));
  return {
    device: listed?.device ?? free.find((device) => !refused.includes(device)) ?? free[0],
    alreadyAssigned: listed !== undefined,
  };
}

function createMachine(config: Config) {
  return setup({
    types: {} as { context: Context; input: { node: string }; events: DriverDeviceNamesEvent },
    guards: { remembersBadNames: () => config.on['remember-bad-device-names'] },
  }).createMachine({
    id: 'driverDeviceNames',
    context: ({ input }) => ({ ...input, reserved: [], refused: [] }),
    initial: 'allocating',
    states: {
      allocating: {
        on: {
          RESERVE: {
            actions: [
              ({ context, event: { volume, mappings } }) =>
                tell(toDriver.publish(volume, context.node), {
                  type: 'DEVICE_NAME',
                  ...choose(context, volume, mappings, config),
                }),
              assign(({ context, event: { volume, mappings } }) => {
                const { device, alreadyAssigned } = choose(context, volume, mappings, config);
                return device === undefined || alreadyAssigned
                  ? {}
                  : { reserved: withItem(context.reserved, 'volume', volume, { volume, device }) };
              }),
            ],
          },
          RELEASE: {
            actions: assign({
              reserved: ({ context, event }) => withItem(context.reserved, 'volume', event.volume, null),
            }),
          },
          REFUSED: {
            guard: 'remembersBadNames',
            actions: assign({ refused: ({ context, event }) => withMember(context.refused, event.device) }),
          },
        },
      },
    },
  });
}

/** The driver's device manager for one instance. */
export function driverDeviceNamesActor(config: Config) {
  return defineActor(toDriver.deviceNames, createMachine(config), {
    input: ([node]) => ({ node }),
    process: () => DRIVER_PROCESS,
  });
}
