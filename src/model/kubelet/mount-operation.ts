import { assign, setup } from 'xstate';
import type { PerPair } from '../address.ts';
import { toApi } from '../api-server/addresses.ts';
import type { NodeRead } from '../api-server/node-object.ts';
import type { VolumeAttachment } from '../api-server/volume-attachment.ts';
import type { KindAt } from '../components.ts';
import type { Config } from '../config.ts';
import { isPluginDown } from '../csi/node-plugin.ts';
import { defineActor, type ReadOnly } from '../define-actor.ts';
import { flexible, timer } from '../events.ts';
import type { Operation } from '../operation-slot.ts';
import { kubeletProcess, note, send, tell } from '../wiring.ts';
import type { World } from '../world.ts';
import { toKubelet } from './addresses.ts';

interface Job {
  readonly operation: Operation;
  readonly uid: string;
  readonly device: string;
  readonly reportedInUse: boolean;
  readonly globallyMounted: boolean;
}

export type KubeletError =
  | 'not-reported-in-use'
  | 'not-in-node-status'
  | 'empty-device-path'
  | 'device-timeout'
  | 'device-vanished'
  | 'volume-forgotten'
  | 'unmount-failed'
  | 'va-missing'
  | 'va-not-attached'
  | 'plugin-down'
  | 'wrong-serial';

export type MountOperationEvent =
  | { type: 'START'; job: Job }
  | NodeRead
  | { type: 'PATH'; exists: boolean }
  | { type: 'DEVICE_MOUNTED'; error: 'device-vanished' | 'wrong-serial' | null }
  | { type: 'VA_READ'; va: VolumeAttachment | null }
  | { type: 'VOLUME_FORGOTTEN' };

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly job: Job;
  readonly nextCheckMs: number;
  readonly forgotten: boolean;
}

const IDLE = {
  job: { operation: 'verify', uid: '', device: '', reportedInUse: false, globallyMounted: false },
  nextCheckMs: 0,
  forgotten: false,
} as const;
const WAIT_FOR_ATTACH_TIMEOUT_MS = 600_000;
const DEVICE_CHECK_PERIOD_MS = 1000;

function fail(error: KubeletError) {
  return { target: '#mountOperation.done', actions: { type: 'finish', params: error } } as const;
}

const SUCCEED = { type: 'finish', params: null } as const;

function createMachine({ ms, csi }: Config) {
  const jobIs = (operation: Operation) => {
    return ({ context }: { context: Context }) => context.job.operation === operation;
  };
  const manager = ({ volume, node }: Context) => toKubelet.volumeManager(volume, node);
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'node'>;
      events: MountOperationEvent & { nextCheckMs?: number; pluginDown?: true; unmountFails?: true };
    },
    guards: {
      isVerify: jobIs('verify'),
      isCsiMount: ({ context }) => csi !== null && context.job.operation === 'mount',
      vaMissing: ({ event }) => event.type === 'VA_READ' && event.va === null,
      vaNotAttached: ({ event }) => event.type === 'VA_READ' && (!event.va?.attached || event.va.deleting),
      nodePluginDown: ({ event }) => event.pluginDown === true,
      wrongSerial: ({ event }) => event.type === 'DEVICE_MOUNTED' && event.error === 'wrong-serial',
      isMount: jobIs('mount'),
      isUnmount: jobIs('unmount'),
      notReportedInUse: ({ context }) => context.job.operation === 'verify' && !context.job.reportedInUse,
      notInNodeStatus: ({ event }) => event.type === 'NODE_READ' && event.device === null,
      emptyDevicePath: ({ context }) => context.job.operation === 'mount' && context.job.device === '',
      pathExists: ({ event }) => event.type === 'PATH' && event.exists,
      pathMissing: ({ event }) => event.type === 'PATH' && !event.exists,
      globallyMounted: ({ context }) => context.job.globallyMounted && !context.forgotten,
      mountFailed: ({ event }) => event.type === 'DEVICE_MOUNTED' && event.error !== null,
      volumeForgotten: ({ context }) => context.forgotten,
      unmountFails: ({ event }) => event.unmountFails === true,
    },
    actions: {
      getNode({ context: { volume, node } }) {
        const route = flexible({ actor: 'kubelet', kind: 'node-read', volume, node });
        return send(
          toApi.nodeObject(node),
          { type: 'GET', volume, replyTo: toKubelet.mountOperation(volume, node), route },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'get-node', volume, node, detail: 'kubelet' }),
        );
      },
      takePath: assign(({ context, event }) =>
        event.type === 'NODE_READ' ? { job: { ...context.job, device: event.device ?? '' } } : {},
      ),
      getVolumeAttachment: ({ context: { volume, node } }) =>
        send(
          toApi.volumeAttachment(volume, node),
          { type: 'GET' },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'get-va', volume, node }),
        ),
      takePathFromVa: assign(({ context, event }) =>
        event.type === 'VA_READ' ? { job: { ...context.job, device: event.va?.device ?? '' } } : {},
      ),
      cachePath: ({ context }) => tell(manager(context), { type: 'VERIFIED', device: context.job.device }),
      watchPath: ({ context: { volume, node, job } }, watching: boolean) =>
        tell(toKubelet.host(node), { type: 'WATCH_PATH', volume, device: watching ? job.device : null }),
      mountDevice: ({ context: { volume, node, job } }) =>
        tell(toKubelet.host(node), { type: 'MOUNT_DEVICE', volume, device: job.device }),
      report: (
        {
          context: {
            volume,
            node,
            job: { uid, device },
          },
        },
        kind: 'attachment-found' | 'device-mounted' | 'device-unmounted',
      ) => note({ kind, volume, node, uid, device }),
      markDeviceMounted: ({ context }) => tell(manager(context), { type: 'DEVICE_MOUNTED' }),
      bind: ({ context }, mounted: boolean) => [
        tell(toKubelet.host(context.node), {
          type: 'BIND',
          volume: context.volume,
          uid: context.job.uid,
          bound: mounted,
        }),
        tell(manager(context), { type: 'POD_MOUNT', uid: context.job.uid, mounted }),
      ],
      unmountDevice: ({ context }) => [
        tell(toKubelet.host(context.node), { type: 'UNMOUNT_DEVICE', volume: context.volume }),
        tell(manager(context), { type: 'DEVICE_UNMOUNTED' }),
      ],
      finish: ({ context: { volume, node, job } }, error: KubeletError | null) => [
        tell(toKubelet.slot(volume, node), { type: error ? 'FAILED' : 'SUCCEEDED' }),
        note({
          kind: 'kubelet-finished',
          operation: job.operation,
          volume,
          node,
          uid: job.uid,
          device: job.device,
          error,
        }),
      ],
    },
    delays: {
      deviceCheck: ({ context }) => context.nextCheckMs,
      waitForAttachTimeout: WAIT_FOR_ATTACH_TIMEOUT_MS,
      mount: ms.mount,
      tearDown: ms.unmount,
      unmountDevice: ms.unmount,
    },
  }).createMachine({
    id: 'mountOperation',
    context: ({ input }) => ({ ...input, ...IDLE }),
    initial: 'idle',
    on: { VOLUME_FORGOTTEN: { actions: assign({ forgotten: true }) } },
    states: {
      idle: {
        on: {
          START: { target: 'starting', actions: assign(({ event }) => ({ ...IDLE, job: event.job })) },
          VOLUME_FORGOTTEN: {},
        },
      },
      starting: {
        always: [
          { guard: 'notReportedInUse', ...fail('not-reported-in-use') },
          { guard: 'isVerify', target: 'verifying' },
          { guard: 'isCsiMount', target: 'readingVolumeAttachment' },
          { guard: 'emptyDevicePath', ...fail('empty-device-path') },
          { guard: 'isMount', target: 'waitingForAttach' },
          { guard: 'isUnmount', target: 'tearingDown' },
          { target: 'unmountingDevice' },
        ],
      },
      verifying: {
        entry: 'getNode',
        on: {
          NODE_READ: [
            { guard: 'notInNodeStatus', ...fail('not-in-node-status') },
            { target: 'done', actions: ['takePath', 'cachePath', SUCCEED] },
          ],
        },
      },
      // With CSI the path comes afresh from the VolumeAttachment on every try, and the cached one is ignored.
      readingVolumeAttachment: {
        entry: 'getVolumeAttachment',
        on: {
          VA_READ: [
            { guard: 'vaMissing', ...fail('va-missing') },
            { guard: 'vaNotAttached', ...fail('va-not-attached') },
            { target: 'attached' },
          ],
        },
      },
      attached: {
        entry: { type: 'report', params: 'attachment-found' },
        always: [
          { guard: 'nodePluginDown', ...fail('plugin-down') },
          { guard: 'globallyMounted', target: 'settingUp', actions: 'takePathFromVa' },
          { target: 'mountingDevice', actions: 'takePathFromVa' },
        ],
      },
      // It makes no AWS call, and on Xen it does not check which disk is at the path.
      waitingForAttach: {
        initial: 'pathMissing',
        entry: { type: 'watchPath', params: true },
        exit: { type: 'watchPath', params: false },
        after: { waitForAttachTimeout: fail('device-timeout') },
        states: {
          pathMissing: {
            on: {
              PATH: {
                guard: 'pathExists',
                target: 'pathExists',
                actions: assign({ nextCheckMs: ({ event }) => event.nextCheckMs ?? 0 }),
              },
            },
          },
          pathExists: {
            on: { PATH: { guard: 'pathMissing', target: 'pathMissing' } },
            after: {
              deviceCheck: '#mountOperation.attached',
            },
          },
        },
      },
      mountingDevice: {
        after: { mount: { actions: 'mountDevice' } },
        on: {
          DEVICE_MOUNTED: [
            { guard: 'wrongSerial', ...fail('wrong-serial') },
            { guard: 'mountFailed', ...fail('device-vanished') },
            { guard: 'volumeForgotten', ...fail('volume-forgotten') },
            {
              target: 'settingUp',
              actions: ['markDeviceMounted', { type: 'report', params: 'device-mounted' }],
            },
          ],
        },
      },
      settingUp: { always: { target: 'done', actions: [{ type: 'bind', params: true }, SUCCEED] } },
      tearingDown: {
        after: {
          tearDown: [
            { guard: 'nodePluginDown', ...fail('plugin-down') },
            { guard: 'unmountFails', ...fail('unmount-failed') },
            { target: 'done', actions: [{ type: 'bind', params: false }, SUCCEED] },
          ],
        },
      },
      unmountingDevice: {
        after: {
          unmountDevice: [
            { guard: 'nodePluginDown', ...fail('plugin-down') },
            { guard: 'unmountFails', ...fail('unmount-failed') },
            {
              target: 'done',
              actions: ['unmountDevice', { type: 'report', params: 'device-unmounted' }, SUCCEED],
            },
          ],
        },
      },
      done: { always: { target: 'idle', actions: assign(IDLE) } },
    },
  });
}

/** Whichever of the kubelet's four operations is running on one volume. */
export function mountOperationActor(config: Config) {
  const about = ({ volume, node }: Context, kind: KindAt<'kubelet'>) =>
    ({ actor: 'kubelet', kind, volume, node }) as const;
  const lacksPlugin = ([volume, node]: PerPair, world: ReadOnly<World>) =>
    config.csi !== null && isPluginDown(volume, node, world);
  return defineActor(toKubelet.mountOperation, createMachine(config), {
    input: ([volume, node]) => ({ volume, node }),
    process: ([, node]) => kubeletProcess(node),
    timers: {
      deviceCheck: (pair) => timer(about(pair, 'device-found')),
      waitForAttachTimeout: (pair) => timer(about(pair, 'device-timeout')),
      mount: (pair) => flexible(about(pair, 'mount')),
      tearDown: (pair) => flexible(about(pair, 'unmount')),
      unmountDevice: (pair) => flexible(about(pair, 'unmount-device')),
    },
    facts: {
      // The checks that find nothing are idle, so this gives the time left until the first one that will not be.
      nextCheckMs: (message, names, { waitStartedMs }, { nowMs }) =>
        message.type === 'PATH' &&
        message.exists &&
        DEVICE_CHECK_PERIOD_MS -
          ((nowMs - (waitStartedMs.get(JSON.stringify(names)) ?? 0)) % DEVICE_CHECK_PERIOD_MS),
      pluginDown: ({ type, timer }, names, world) =>
        (type === 'VA_READ' || timer === 'tearDown' || timer === 'unmountDevice') &&
        lacksPlugin(names, world),
      unmountFails: ({ timer }, [volume, node], world, moment) =>
        (timer === 'tearDown' || timer === 'unmountDevice') &&
        !lacksPlugin([volume, node], world) &&
        Boolean(
          moment.fault('unmount-fails') ??
          world.faults.striking('unmount-fails', { volume, nodes: [node] })[0],
        ),
    },
    affect({ type }, names, { waitStartedMs }, { nowMs }) {
      if (type === 'START') waitStartedMs.set(JSON.stringify(names), nowMs);
    },
  });
}
