import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import { podName } from '../api-server/pod-identity.ts';
import type { Config } from '../config.ts';
import { RECONCILER_TICK, timer } from '../events.ts';
import { withMember } from '../lists.ts';
import { FREE_SLOT, type Slot } from '../operation-slot.ts';
import { defineActor, kubeletProcess, note, tell, tellLast } from '../wiring.ts';
import { countsAsInUse, planKubeletStep, type KubeletCaches, type KubeletStep } from './volume-plan.ts';

export type VolumeManagerEvent =
  | { type: 'ALREADY_MOUNTED'; device: string; pods: readonly string[] }
  | { type: 'POD'; uid: string; desired: boolean }
  | { type: 'FOUND_ON_DISK'; pods: readonly string[] }
  | { type: 'SLOT'; slot: Slot }
  | { type: 'CACHED_NODE'; listed: boolean }
  | { type: 'REPORTED_IN_USE' | 'PASS' | 'DEVICE_MOUNTED' | 'DEVICE_UNMOUNTED' }
  | { type: 'VERIFIED'; device: string }
  | { type: 'POD_MOUNT'; uid: string; mounted: boolean };

interface Context extends KubeletCaches {
  readonly volume: string;
  readonly node: string;
}

function createMachine(config: Config) {
  const { on } = config;
  const nextStepIs = (step: KubeletStep['step']) => {
    return ({ context }: { context: Context }) => planKubeletStep(context, config)?.step === step;
  };
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'volume' | 'node'>; events: VolumeManagerEvent },
    guards: {
      passHasWork: ({ context }) => planKubeletStep(context, config) !== null,
      passIsIdle: ({ context }) => planKubeletStep(context, config) === null,
      mountedButUnwanted: nextStepIs('unmount'),
      wantedButUnknown: nextStepIs('verify'),
      wantedButUnmounted: nextStepIs('mount'),
      deviceUnused: nextStepIs('unmount-device'),
      nothingLeft: nextStepIs('forget'),
      rebuildsRealName: () => on['reconstruct-full-volume-id'],
    },
    actions: {
      startOperation({ context }) {
        const { volume, node, device, reportedInUse, globallyMounted } = context;
        const planned = planKubeletStep(context, config);
        if (!planned || planned.step === 'forget') return [];
        const { step: operation, uid } = planned;
        const job = { operation, uid, device: device ?? '', reportedInUse, globallyMounted };
        return [
          tell(to.kubeletSlot(volume, node), { type: 'START', operation, node }),
          tell(to.mountOperation(volume, node), { type: 'START', job }),
          note({ kind: 'kubelet-started', operation, volume, node, pod: podName(uid), device: device ?? '' }),
        ];
      },
      forget: assign({ device: null }),
      reportForgotten: ({ context: { volume, node } }) => [
        tell(to.mountOperation(volume, node), { type: 'VOLUME_FORGOTTEN' }),
        note({ kind: 'kubelet-forgot', volume, node }),
      ],
      endPass: ({ context: { volume, node } }) => tellLast(to.volumeManager(volume, node), { type: 'PASS' }),
      reportReconstructed: ({ context: { volume, node } }, realName: boolean) =>
        note({ kind: 'mount-reconstructed', volume, node, realName }),
    },
    delays: { nextPass: 0 },
  }).createMachine({
    id: 'volumeManager',
    context: ({ input }) => ({
      ...input,
      desired: [],
      reportedInUse: false,
      listedInCache: false,
      device: null,
      globallyMounted: false,
      mounted: [],
      leftover: [],
      slot: FREE_SLOT,
    }),
    initial: 'idle',
    on: {
      ALREADY_MOUNTED: {
        actions: assign(({ event: { device, pods } }) => ({
          device,
          desired: pods,
          mounted: pods,
          reportedInUse: true,
          listedInCache: true,
          globallyMounted: true,
        })),
      },
      POD: {
        actions: assign(({ context, event }) => {
          const desired = withMember(context.desired, event.uid, event.desired);
          return { desired, reportedInUse: context.reportedInUse && desired.length > 0 };
        }),
      },
      REPORTED_IN_USE: { actions: assign({ reportedInUse: ({ context }) => context.desired.length > 0 }) },
      CACHED_NODE: { actions: assign({ listedInCache: ({ event }) => event.listed }) },
      SLOT: { actions: assign({ slot: ({ event }) => event.slot }) },
      FOUND_ON_DISK: [
        {
          guard: 'rebuildsRealName',
          actions: [
            assign(({ event }) => ({ leftover: event.pods, globallyMounted: true })),
            { type: 'reportReconstructed', params: true },
          ],
        },
        // Under a name that is not the volume's, only the pod's own mount can be found and undone: kubernetes#36840.
        {
          actions: [
            assign({ leftover: ({ event }) => event.pods }),
            { type: 'reportReconstructed', params: false },
          ],
        },
      ],
      VERIFIED: { actions: assign({ device: ({ event }) => event.device }) },
      DEVICE_MOUNTED: { actions: assign({ globallyMounted: true }) },
      // Before kubernetes#71074 this blanked the path, and a pod that came before the entry went never got another.
      DEVICE_UNMOUNTED: {
        actions: assign(({ context: { device } }) => ({
          globallyMounted: false,
          device: on['keep-device-path'] || device === null ? device : '',
        })),
      },
      POD_MOUNT: {
        actions: [
          assign(({ context, event: { uid, mounted } }) => ({
            mounted: withMember(context.mounted, uid, mounted),
            leftover: withMember(context.leftover, uid, false),
          })),
          ({ context: { volume, node }, event: { uid, mounted } }) =>
            tell(to.podWorker(uid, node), { type: 'VOLUME', volume, mounted }),
        ],
      },
    },
    states: {
      idle: { always: { guard: 'passHasWork', target: 'due' } },
      due: {
        after: { nextPass: 'deciding' },
        always: { guard: 'passIsIdle', target: 'idle' },
        on: { PASS: 'deciding' },
      },
      deciding: {
        always: [
          { guard: 'mountedButUnwanted', target: 'acted', actions: 'startOperation' },
          { guard: 'wantedButUnknown', target: 'acted', actions: 'startOperation' },
          { guard: 'wantedButUnmounted', target: 'acted', actions: 'startOperation' },
          { guard: 'deviceUnused', target: 'acted', actions: 'startOperation' },
          { guard: 'nothingLeft', target: 'acted', actions: ['forget', 'reportForgotten'] },
          { target: 'idle' },
        ],
      },
      acted: { entry: 'endPass', on: { PASS: 'idle' } },
    },
  });
}

/** The kubelet volume manager's dealings with one volume. It sleeps until a pass would do something. */
export function volumeManagerActor(config: Config) {
  return defineActor(to.volumeManager, {
    machine: createMachine(config),
    input: ([volume, node]) => ({ volume, node }),
    process: ([, node]) => kubeletProcess(node),
    timer(_, { context }) {
      const { volume, node } = context;
      const detail = planKubeletStep(context, config)?.step;
      return timer({ actor: 'kubelet', kind: 'reconcile', volume, node, detail }, RECONCILER_TICK);
    },
    shares({ context }) {
      const { volume, node, desired, reportedInUse } = context;
      const awaitsReport = desired.length > 0 && !reportedInUse;
      return [
        tell(to.nodeStatus(node), {
          type: 'VOLUME',
          volume,
          inUse: countsAsInUse(context, config),
          awaitsReport,
        }),
      ];
    },
    view: ({ context }) => ({ of: 'kubelet-volume', ...context }),
  });
}
