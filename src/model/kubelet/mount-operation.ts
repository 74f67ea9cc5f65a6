import { assign, setup } from 'xstate';
import type { PerPair } from '../address.ts';
import { toApi } from '../api-server/addresses.ts';
import type { NodeRead } from '../api-server/node-object.ts';
import type { VolumeAttachment } from '../api-server/volume-attachment.ts';
import type { KindAt } from '../components.ts';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor, type ReadOnly } from '../define-actor.ts';
import { flexible, fromKubelet, timer } from '../events.ts';
import type { Operation } from '../operation-slot.ts';
import { kubeletProcess, note, send, tell } from '../wiring.ts';
import type { World } from '../world.ts';
import { toKubelet } from './addresses.ts';
import { hasMountRefs, isMountedElsewhere, isPluginDown, slowMountMs } from './guest-facts.ts';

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
  | 'wrong-serial'
  | 'deadline-exceeded'
  | 'call-in-flight'
  | 'still-referenced'
  | 'device-open';

export type MountOperationEvent =
  | { type: 'START'; job: Job }
  | NodeRead
  | { type: 'PATH'; exists: boolean }
  | {
      type: 'DEVICE_MOUNTED';
      error: 'device-vanished' | 'wrong-serial' | 'call-in-flight' | 'plugin-down' | null;
    }
  | { type: 'VA_READ'; va: VolumeAttachment | null }
  | { type: 'VOLUME_FORGOTTEN' };

interface Context {
  readonly volume: string;
  readonly node: string;
  readonly job: Job;
  readonly nextCheckMs: number;
  readonly forgotten: boolean;
  /** How long the step under way takes. */
  readonly takesMs: number;
}

const IDLE = {
  job: { operation: 'verify', uid: '', device: '', reportedInUse: false, globallyMounted: false },
  nextCheckMs: 0,
  forgotten: false,
  takesMs: 0,
} as const;
const WAIT_FOR_ATTACH_TIMEOUT_MS = 600_000;
const DEVICE_CHECK_PERIOD_MS = 1000;
const OWNERSHIP_WARNING_MS = 30_000;

/** Why a device cannot be unmounted, or still counts as mounted afterwards. */
type Obstacle = 'still-referenced' | 'call-in-flight' | 'device-open';

interface Facts {
  nextCheckMs?: number;
  pluginDown?: true;
  unmountFails?: true;
  obstacle?: Obstacle;
  stageMs?: number;
  ownershipMs?: number;
}

function fail(error: KubeletError) {
  return { target: '#mountOperation.done', actions: { type: 'finish', params: error } } as const;
}

/** For an error after which the device may or may not be mounted. */
function failUncertainly(error: KubeletError) {
  return { ...fail(error), actions: ['markUncertain', fail(error).actions] } as const;
}

const SUCCEED = { type: 'finish', params: null } as const;
const SET_UP = { target: 'done', actions: [{ type: 'bind', params: true }, SUCCEED] } as const;

function createMachine({ ms, csi }: Config) {
  const jobIs = (operation: Operation) => {
    return ({ context }: { context: Context }) => context.job.operation === operation;
  };
  const manager = ({ volume, node }: Context) => toKubelet.volumeManager(volume, node);
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'volume' | 'node'>;
      events: MountOperationEvent & Facts;
    },
    guards: {
      isVerify: jobIs('verify'),
      isCsiMount: ({ context }) => csi !== null && context.job.operation === 'mount',
      vaMissing: ({ event }) => event.type === 'VA_READ' && event.va === null,
      vaNotAttached: ({ event }) => event.type === 'VA_READ' && (!event.va?.attached || event.va.deleting),
      nodePluginDown: ({ event }) => event.pluginDown === true,
      usesCsi: () => csi !== null,
      stageInFlight: ({ event }) =>
        (event.type === 'DEVICE_MOUNTED' ? event.error : event.obstacle) === 'call-in-flight',
      hasMountRefs: ({ event }) => event.obstacle === 'still-referenced',
      deviceOpened: ({ event }) => event.obstacle === 'device-open',
      changesOwnership: ({ event }) => event.ownershipMs !== undefined,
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
          fromKubelet(node, { actor: 'api', kind: 'get-node', volume, node, detail: 'kubelet' }),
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
          fromKubelet(node, { actor: 'api', kind: 'get-va', volume, node }),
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
        kind: 'attachment-found' | 'device-mounted' | 'device-unmounted' | 'ownership-slow',
      ) => note({ kind, volume, node, uid, device }),
      stage: ({ context: { volume, node, job } }) =>
        tell(toCsi.stage(volume, node), { type: 'CALL', device: job.device }),
      markUncertain: ({ context }) =>
        csi?.marksUncertainMounts === false ? [] : tell(manager(context), { type: 'DEVICE_UNCERTAIN' }),
      beginWalk: ({
        context: {
          volume,
          node,
          job: { uid },
        },
      }) => [
        tell(toKubelet.host(node), { type: 'BIND', volume, uid, bound: 'preparing' }),
        tell(toKubelet.podWorker(uid, node), { type: 'VOLUME', volume, mounted: 'preparing' }),
      ],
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
      unmountDevice: ({ context: { volume, node } }) =>
        tell(toKubelet.host(node), { type: 'UNMOUNT_DEVICE', volume }),
      markDeviceUnmounted: ({ context }) => tell(manager(context), { type: 'DEVICE_UNMOUNTED' }),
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
      mount: ({ context }) => context.takesMs,
      csiTimeout: csi?.controllerWaitMs ?? 0,
      ownership: ({ context }) => context.takesMs,
      ownershipWarning: OWNERSHIP_WARNING_MS,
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
      // It does not ask the cloud, and on Xen it does not check which disk is at the path.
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
        initial: 'choosing',
        states: {
          choosing: {
            always: [
              { guard: 'usesCsi', target: 'callingPlugin' },
              { target: 'mounting', actions: assign({ takesMs: ({ event }) => event.stageMs ?? ms.mount }) },
            ],
          },
          mounting: { after: { mount: { actions: 'mountDevice' } } },
          callingPlugin: { entry: 'stage', after: { csiTimeout: failUncertainly('deadline-exceeded') } },
        },
        on: {
          DEVICE_MOUNTED: [
            { guard: 'stageInFlight', ...failUncertainly('call-in-flight') },
            {
              guard: 'mountFailed',
              target: 'done',
              actions: { type: 'finish', params: ({ event }) => event.error },
            },
            { guard: 'volumeForgotten', ...fail('volume-forgotten') },
            {
              target: 'settingUp',
              actions: ['markDeviceMounted', { type: 'report', params: 'device-mounted' }],
            },
          ],
        },
      },
      settingUp: { always: [{ guard: 'changesOwnership', target: 'changingOwnership' }, SET_UP] },
      // `ChangePermissions` visits every file. It has no deadline, and deleting the pod does not stop it.
      changingOwnership: {
        entry: [assign({ takesMs: ({ event }) => event.ownershipMs ?? 0 }), 'beginWalk'],
        after: {
          ownership: SET_UP,
          ownershipWarning: { actions: { type: 'report', params: 'ownership-slow' } },
        },
      },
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
            { guard: 'hasMountRefs', ...fail('still-referenced') },
            { guard: 'nodePluginDown', ...fail('plugin-down') },
            { guard: 'stageInFlight', ...fail('call-in-flight') },
            { guard: 'unmountFails', ...fail('unmount-failed') },
            {
              guard: 'deviceOpened',
              target: 'done',
              actions: ['unmountDevice', ...failUncertainly('device-open').actions],
            },
            {
              target: 'done',
              actions: [
                'unmountDevice',
                'markDeviceUnmounted',
                { type: 'report', params: 'device-unmounted' },
                SUCCEED,
              ],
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
  const lacksPlugin = (pair: PerPair, world: ReadOnly<World>) =>
    config.csi !== null && isPluginDown(pair, world);
  const obstacleTo = (pair: PerPair, world: ReadOnly<World>): Obstacle | false => {
    if (config.checksMountRefs && hasMountRefs(pair, world)) return 'still-referenced';
    // With CSI the kubelet has no path of a device, so it skips the check for an open one.
    if (config.csi) return world.listers.isStaging(...pair) && 'call-in-flight';
    return isMountedElsewhere(pair, world) && 'device-open';
  };
  return defineActor(toKubelet.mountOperation, createMachine(config), {
    input: ([volume, node]) => ({ volume, node }),
    process: ([, node]) => kubeletProcess(node),
    timers: {
      deviceCheck: (pair) => timer(about(pair, 'device-found')),
      waitForAttachTimeout: (pair) => timer(about(pair, 'device-timeout')),
      mount: (pair) => flexible(about(pair, 'mount')),
      csiTimeout: (pair) => timer(about(pair, 'stage-timeout')),
      ownership: (pair) => flexible(about(pair, 'ownership')),
      ownershipWarning: (pair) => timer(about(pair, 'ownership-warning')),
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
      obstacle: ({ timer }, pair, world) => timer === 'unmountDevice' && obstacleTo(pair, world),
      stageMs: ({ timer }, pair, world) => timer === 'deviceCheck' && slowMountMs('stage', pair, world),
      ownershipMs: ({ type, timer }, pair, world) =>
        (type === 'VA_READ' || type === 'DEVICE_MOUNTED' || timer === 'deviceCheck') &&
        slowMountMs('ownership', pair, world),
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
