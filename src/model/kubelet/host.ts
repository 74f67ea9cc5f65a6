import { assign, setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor, has } from '../define-actor.ts';
import { withItem, withMember } from '../lists.ts';
import { toOutages } from '../outages/addresses.ts';
import type { DeviceLookup } from '../providers/cloud.ts';
import type { Mapping } from '../providers/records.ts';
import { kubeletProcess, tell, tellAll, type Output } from '../wiring.ts';
import { toKubelet } from './addresses.ts';
import {
  diskAtLink,
  diskAtPath,
  NO_DEVICES,
  withDevice,
  type DeviceChange,
  type DeviceTable,
} from './device-table.ts';

/** A volume's global mount point. `disk` is the volume that is really mounted there. */
export interface Mount {
  readonly volume: string;
  readonly disk: string;
  readonly device: string;
  /** The UIDs of the pods that have it bind-mounted. */
  readonly pods: readonly string[];
  /** The UID of one more, for which the kubelet is still changing the ownership of its files. */
  readonly preparing?: string;
  /** Its disk was pulled, and only the line in the mount table is left. */
  readonly isStale?: true;
}

export type HostEvent =
  | { type: 'ALREADY_UP'; mounts: readonly Mount[]; containers: readonly string[] }
  | { type: 'BOOT' | 'POWER_OFF' | 'START_KUBELET' | 'STOP_KUBELET' | 'SCAN_POD_DIRECTORIES' }
  | ({ type: 'DEVICE' } & DeviceChange)
  | { type: 'WATCH_PATH'; volume: string; device: string | null }
  | { type: 'MOUNT_DEVICE'; volume: string; device: string }
  | { type: 'UNMOUNT_DEVICE'; volume: string }
  | { type: 'BIND'; volume: string; uid: string; bound: boolean | 'preparing' }
  | { type: 'CONTAINERS'; uid: string; running: boolean };

interface Context {
  readonly node: string;
  readonly lookup: DeviceLookup;
  readonly devices: DeviceTable;
  readonly mounts: readonly Mount[];
  readonly containers: readonly string[];
  /** The paths that WaitForAttach is testing for. */
  readonly watched: readonly Mapping[];
}

function withBinding({ preparing, ...mount }: Mount, uid: string, bound: boolean | 'preparing'): Mount {
  // A kubelet that was stopped while it changed the files' ownership for a pod leaves that pod's mount behind.
  const pods = preparing === undefined || preparing === uid ? mount.pods : withMember(mount.pods, preparing);
  return bound === 'preparing'
    ? { ...mount, pods, preparing: uid }
    : { ...mount, pods: withMember(pods, uid, bound) };
}

function createMachine(config: Config) {
  const diskAt = ({ lookup, devices }: Context, wanted: Mapping) => {
    if (lookup === 'path') return diskAtPath(devices, wanted.device);
    return lookup === 'link' ? diskAtLink(devices, wanted.volume) : undefined;
  };
  const mountOf = ({ mounts }: Context, volume: string) => mounts.find((mount) => mount.volume === volume);
  const answerWatch = (context: Context, wanted: Mapping) =>
    tell(toKubelet.mountOperation(wanted.volume, context.node), {
      type: 'PATH',
      exists: diskAt(context, wanted) !== undefined,
    });
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'node' | 'lookup'>; events: HostEvent },
    guards: {
      alreadyAMountPoint: ({ context, event }) =>
        has(event, 'volume') && mountOf(context, event.volume) !== undefined,
      // Only an NVMe device has a serial to check.
      serialIsWrong: ({ context, event }) =>
        config.csi !== null &&
        config.on['verify-device-serial'] &&
        context.lookup !== 'path' &&
        event.type === 'MOUNT_DEVICE' &&
        (diskAt(context, event) ?? event.volume) !== event.volume,
      deviceExists: ({ context, event }) =>
        event.type === 'MOUNT_DEVICE' && diskAt(context, event) !== undefined,
    },
    actions: {
      spawnKubelet: ({ context }): Output => ({ do: 'start', process: kubeletProcess(context.node) }),
      initialiseKubelet: ({ context: { node, containers } }) => [
        tell(toKubelet.kubelet(node), { type: 'STARTED' }),
        ...containers.map((uid) => tell(toKubelet.podWorker(uid, node), { type: 'CONTAINERS_FOUND' })),
      ],
      killKubelet: ({ context: { node } }): Output[] => [
        { do: 'stop', process: kubeletProcess(node) },
        tell(toApi.nodeObject(node), { type: 'KUBELET_STOPPED' }),
        tellAll(toOutages.shutdown, { type: 'KUBELET_STOPPED', node }),
      ],
      switchPlugin: ({ context }, type: 'BOOT' | 'POWER_OFF') =>
        config.csi ? tell(toCsi.nodePlugin(context.node), { type }) : [],
      answerWatches: ({ context }) => context.watched.map((wanted) => answerWatch(context, wanted)),
      answerMount: ({ context, event }, error: 'device-vanished' | 'wrong-serial' | null) =>
        has(event, 'volume')
          ? tell(toKubelet.mountOperation(event.volume, context.node), { type: 'DEVICE_MOUNTED', error })
          : [],
    },
  }).createMachine({
    id: 'host',
    context: ({ input }) => ({ ...input, devices: NO_DEVICES, mounts: [], containers: [], watched: [] }),
    initial: 'off',
    on: {
      DEVICE: {
        actions: [
          assign({
            devices: ({ context, event }) => withDevice(context.devices, event),
            mounts: ({ context, event: { volume, device } }) =>
              context.mounts.map((mount) =>
                device === null && mount.disk === volume ? { ...mount, isStale: true } : mount,
              ),
          }),
          'answerWatches',
        ],
      },
    },
    states: {
      off: {
        on: {
          BOOT: {
            target: 'up',
            actions: ['spawnKubelet', 'initialiseKubelet', { type: 'switchPlugin', params: 'BOOT' }],
          },
          ALREADY_UP: {
            target: 'up',
            actions: [
              'spawnKubelet',
              assign(({ event: { mounts, containers } }) => ({ mounts, containers })),
              ({ context: { node, mounts } }) =>
                mounts.map(({ disk }) => tell(toKubelet.device(disk, node), { type: 'MOUNTED' })),
            ],
          },
        },
      },
      up: {
        initial: 'kubeletRunning',
        on: {
          // The node plugin finishes a stage whether or not a kubelet runs.
          MOUNT_DEVICE: [
            { guard: 'alreadyAMountPoint', actions: { type: 'answerMount', params: null } },
            { guard: 'serialIsWrong', actions: { type: 'answerMount', params: 'wrong-serial' } },
            {
              guard: 'deviceExists',
              actions: [
                assign(({ context, event: { volume, device } }) => {
                  const disk = diskAt(context, { volume, device }) ?? volume;
                  return {
                    mounts: withItem(context.mounts, 'volume', volume, {
                      volume,
                      disk,
                      device,
                      pods: [],
                    }),
                  };
                }),
                ({ context, event }) =>
                  tell(toKubelet.device(mountOf(context, event.volume)?.disk ?? '', context.node), {
                    type: 'MOUNTED',
                  }),
                { type: 'answerMount', params: null },
              ],
            },
            { actions: { type: 'answerMount', params: 'device-vanished' } },
          ],
          POWER_OFF: {
            target: 'off',
            actions: [assign({ mounts: [], containers: [] }), { type: 'switchPlugin', params: 'POWER_OFF' }],
          },
        },
        states: {
          // Stopping the kubelet leaves containers running and volumes mounted.
          kubeletStopped: {
            on: {
              START_KUBELET: { target: 'kubeletRunning', actions: ['spawnKubelet', 'initialiseKubelet'] },
            },
          },
          kubeletRunning: {
            exit: ['killKubelet', assign({ watched: [] })],
            on: {
              STOP_KUBELET: 'kubeletStopped',
              WATCH_PATH: {
                actions: [
                  assign({
                    watched: ({ context, event: { volume, device } }) =>
                      withItem(
                        context.watched,
                        'volume',
                        volume,
                        device === null ? null : { volume, device },
                      ),
                  }),
                  ({ context, event: { volume, device } }) =>
                    device === null ? [] : answerWatch(context, { volume, device }),
                ],
              },
              UNMOUNT_DEVICE: {
                guard: 'alreadyAMountPoint',
                actions: [
                  ({ context, event }) => {
                    const disk = mountOf(context, event.volume)?.disk ?? '';
                    const isLastMount = context.mounts.filter((mount) => mount.disk === disk).length === 1;
                    return isLastMount
                      ? tell(toKubelet.device(disk, context.node), { type: 'UNMOUNTED' })
                      : [];
                  },
                  assign({
                    mounts: ({ context, event }) => withItem(context.mounts, 'volume', event.volume, null),
                  }),
                ],
              },
              BIND: {
                actions: assign({
                  mounts: ({ context, event: { volume, uid, bound } }) =>
                    context.mounts.map((mount) =>
                      mount.volume === volume ? withBinding(mount, uid, bound) : mount,
                    ),
                }),
              },
              CONTAINERS: {
                actions: assign({
                  containers: ({ context, event }) =>
                    withMember(context.containers, event.uid, event.running),
                }),
              },
              SCAN_POD_DIRECTORIES: {
                actions: ({ context: { node, mounts } }) =>
                  mounts
                    .map(({ volume, pods, preparing }) => ({
                      volume,
                      pods: preparing === undefined ? pods : withMember(pods, preparing),
                    }))
                    .filter(({ pods }) => pods.length > 0)
                    .map(({ volume, pods }) =>
                      tell(toKubelet.volumeManager(volume, node), { type: 'FOUND_ON_DISK', pods }),
                    ),
              },
            },
          },
        },
      },
    },
  });
}

/** A node's operating system: what outlives the kubelet, but not a reboot. */
export function hostActor(config: Config) {
  return defineActor(toKubelet.host, createMachine(config), {
    input: ([node], world) => ({ node, lookup: config.cloud.deviceLookup(world.node(node), config) }),
    view: ({ value, context: { node, mounts, containers } }) => ({
      of: 'host',
      node,
      state: value === 'off' ? 'off' : value.up,
      mounts,
      containers,
    }),
  });
}
