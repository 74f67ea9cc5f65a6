import { assign, setup, type SnapshotFrom } from 'xstate';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor, has } from '../define-actor.ts';
import { timer } from '../events.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import { CONTROLLER_PROCESS, tell } from '../wiring.ts';
import { toController } from './addresses.ts';

export interface NodeCondition {
  readonly nodeReady: boolean;
  readonly outOfService: boolean;
}

export interface AsowEntry extends NodeCondition {
  readonly node: string;
  readonly device: string;
  /** `attachedConfirmed`. An uncertain entry is attached again while wanted, and detached once not. */
  readonly confirmed: boolean;
  readonly mountedByNode: boolean;
  /** In `volumesToReportAsAttached`. */
  readonly reported: boolean;
  readonly unmountWait: 'notStarted' | 'counting' | 'expired';
}

export type AsowEntryEvent =
  | { type: 'ATTACHED' | 'UNCERTAIN' | 'DEVICE_PATH'; device: string }
  | { type: 'DETACHED' | 'DETACH_FAILED' | 'START_UNMOUNT_WAIT' | 'WITHHOLD' | 'TOUCH' }
  | { type: 'NODE_CONDITION'; condition: NodeCondition }
  | { type: 'NODE_UPDATE'; inUse: boolean };

interface Context extends Omit<AsowEntry, 'confirmed' | 'unmountWait'> {
  readonly volume: string;
  readonly seenInUse: boolean;
  readonly seenNodeUpdate: boolean;
}

/** A new entry is assumed to be mounted until a Node update says otherwise. */
const NEW_ENTRY = {
  device: '',
  mountedByNode: true,
  seenInUse: false,
  seenNodeUpdate: false,
  reported: false,
  nodeReady: true,
  outOfService: false,
};

function createMachine({ on, ms }: Config) {
  return setup({
    types: {} as { context: Context; input: { volume: string; node: string }; events: AsowEntryEvent },
    guards: {
      believesNodeUpdate: ({ context, event }) =>
        (event.type === 'NODE_UPDATE' && event.inUse) || context.seenInUse || on['trust-first-not-in-use'],
      touchRestoresReport: () => !on['unreport-after-unmount'],
      failureRestoresReport: () => on['unreport-after-unmount'],
      failureMakesUncertain: () => on['uncertain-after-failed-detach'],
    },
    actions: {
      storePath: assign(({ event }) => (has(event, 'device') ? { device: event.device } : {})),
      report: assign({ reported: true }),
      withhold: assign({ reported: false }),
      clear: assign(NEW_ENTRY),
    },
    delays: { maxWaitForUnmount: ms.maxWaitForUnmount },
  }).createMachine({
    id: 'asow',
    context: ({ input }) => ({ ...input, ...NEW_ENTRY }),
    initial: 'absent',
    states: {
      absent: {
        on: {
          ATTACHED: { target: 'present.certainty.attached', actions: ['storePath', 'report'] },
          UNCERTAIN: { target: 'present.certainty.uncertain', actions: 'storePath' },
        },
      },
      present: {
        type: 'parallel',
        on: {
          DETACHED: { target: 'absent', actions: 'clear' },
          DEVICE_PATH: { actions: 'storePath' },
          WITHHOLD: { actions: 'withhold' },
          NODE_CONDITION: { actions: assign(({ event }) => event.condition) },
          NODE_UPDATE: [
            {
              guard: 'believesNodeUpdate',
              actions: assign(({ context, event: { inUse } }) => ({
                mountedByNode: inUse,
                seenInUse: context.seenInUse || inUse,
                seenNodeUpdate: true,
              })),
            },
            { actions: assign({ seenNodeUpdate: true }) },
          ],
        },
        states: {
          certainty: {
            initial: 'attached',
            on: { ATTACHED: { target: '.attached', actions: ['storePath', 'report'] } },
            states: {
              attached: {
                on: {
                  UNCERTAIN: 'uncertain',
                  TOUCH: { guard: 'touchRestoresReport', actions: 'report' },
                  DETACH_FAILED: [
                    { guard: 'failureMakesUncertain', target: 'uncertain' },
                    { guard: 'failureRestoresReport', actions: 'report' },
                  ],
                },
              },
              uncertain: {},
            },
          },
          unmountWait: {
            initial: 'notStarted',
            states: {
              notStarted: { on: { START_UNMOUNT_WAIT: 'counting' } },
              counting: { after: { maxWaitForUnmount: 'expired' }, on: { TOUCH: 'notStarted' } },
              expired: { on: { TOUCH: 'notStarted' } },
            },
          },
        },
      },
    },
  });
}

function entryOf({ value, context }: SnapshotFrom<ReturnType<typeof createMachine>>): AsowEntry | null {
  if (value === 'absent') return null;
  const { node, device, mountedByNode, reported, nodeReady, outOfService } = context;
  const { certainty, unmountWait } = value.present;
  return {
    node,
    device,
    confirmed: certainty === 'attached',
    mountedByNode,
    reported,
    unmountWait,
    nodeReady,
    outOfService,
  };
}

/** What the controller's actual state of world holds for one volume on one node. */
export function asowEntryActor(config: Config) {
  return defineActor(toController.asowEntry, createMachine(config), {
    input: ([volume, node]) => ({ volume, node }),
    process: () => CONTROLLER_PROCESS,
    timers: {
      maxWaitForUnmount: ({ volume, node }) =>
        timer({ actor: 'controller', kind: 'unmount-wait-expired', volume, node }),
    },
    shares(snapshot) {
      const { volume, node, seenNodeUpdate } = snapshot.context;
      const entry = entryOf(snapshot);
      const attached = entry?.confirmed ?? false;
      return [
        tell(toController.reconciler(volume), { type: 'ENTRY', node, entry }),
        tell(toController.statusUpdater(node), {
          type: 'REPORT',
          volume,
          device: entry?.reported ? entry.device : null,
        }),
        config.csi
          ? tell(toCsi.vaInformer(volume), { type: 'ENTRY', node, attached })
          : tell(toController.nodeSync(node), { type: 'ENTRY', volume, attached }),
        tell(toController.nodeInformer(node), { type: 'ENTRY', volume, present: entry !== null }),
        // Not a real message: a heartbeat that changes no list still clears `mountedByNode`, so it is not idle.
        tell(toKubelet.nodeStatus(node), {
          type: 'AWAITED',
          volume,
          awaited: entry !== null && !seenNodeUpdate,
        }),
      ];
    },
    view(snapshot) {
      const { volume, node } = snapshot.context;
      return { of: 'asow', volume, node, entry: entryOf(snapshot) };
    },
  });
}
