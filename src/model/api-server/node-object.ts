import { dequal } from 'dequal/lite';
import { assign, setup } from 'xstate';
import type { Address } from '../../engine/outputs.ts';
import { toController } from '../attach-detach/addresses.ts';
import type { Config } from '../config.ts';
import { toManager } from '../controller-manager/addresses.ts';
import { defineActor } from '../define-actor.ts';
import { flexible, watched, watchedByKubelet, type EventRoute } from '../events.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import { wakeWatchersOf } from '../node-watchers.ts';
import type { Mapping } from '../providers/records.ts';
import { toScheduler } from '../scheduler/addresses.ts';
import type { NodeAvailability } from '../scheduler/scheduler.ts';
import { reply, send, tell, tellAll } from '../wiring.ts';
import { toApi } from './addresses.ts';

export interface NodeObject {
  readonly ready: boolean;
  /** The controller's permission to mount. It is not what the cloud says. */
  readonly volumesAttached: readonly Mapping[];
  /** The kubelet's intent to use. It is not proof of a mount. */
  readonly volumesInUse: readonly string[];
  readonly outOfService: boolean;
  /** Tainted NoSchedule because an attach timed out. */
  readonly impaired: boolean;
  /** It has the driver's start-up taint. */
  readonly agentNotReady: boolean;
  readonly cordoned: boolean;
  /** Karpenter has deleted and tainted it, and its finalizer holds it. */
  readonly disrupted: boolean;
  /** Its own kubelet has called it NotReady, for a graceful shutdown. */
  readonly shuttingDown: boolean;
}

/** What a live read of the Node says about one volume. */
export interface NodeRead {
  readonly type: 'NODE_READ';
  readonly found: boolean;
  readonly inUse: boolean;
  readonly device: string | null;
}

export type NodeObjectEvent =
  | { type: 'ALREADY_REGISTERED'; volumesAttached: readonly Mapping[] }
  | {
      type:
        | 'REGISTER'
        | 'UNREGISTER_DRIVER'
        | 'KUBELET_STOPPED'
        | 'KUBELET_RECONNECTED'
        | 'REPORT_READY'
        | 'REPORT_SHUTDOWN'
        | 'DISRUPT'
        | 'STRIP_FINALIZERS'
        | 'MARK_NOT_READY'
        | 'DELETE';
    }
  | { type: 'REGISTER_DRIVER'; limit: number }
  | { type: 'CORDON'; cordoned: boolean }
  | { type: 'UPDATE_IN_USE'; volumesInUse: readonly string[] }
  | { type: 'PATCH_ATTACHED'; volumesAttached: readonly Mapping[] }
  | { type: 'TAINT'; taints: Partial<Pick<NodeObject, 'outOfService' | 'impaired' | 'agentNotReady'>> }
  | { type: 'GET'; volume: string; replyTo: Address<NodeRead>; route: EventRoute }
  | { type: 'LIST_FOR_CONTROLLER'; sinceBefore: boolean };

interface Context {
  readonly node: string;
  readonly object: NodeObject | null;
  readonly heartbeating: boolean;
  readonly startupTaint: boolean;
  /** The attach limit with which the CSINode object lists the driver, if it does. */
  readonly driverLimit: number | null;
}

const FRESH: NodeObject = {
  ready: true,
  volumesAttached: [],
  volumesInUse: [],
  outOfService: false,
  impaired: false,
  agentNotReady: false,
  cordoned: false,
  disrupted: false,
  shuttingDown: false,
};

const remove = {
  target: 'absent',
  actions: ['remove', { type: 'notifyController', params: 'deleted' }, 'wakeWatchers'],
} as const;

function createMachine({ ms, kubeletWaitsOnCache }: Config) {
  const notifyKubelet = (node: string, before: readonly Mapping[], after: readonly Mapping[]) => {
    const lists = (mappings: readonly Mapping[], name: string) =>
      mappings.some(({ volume }) => volume === name);
    const changed = [...before, ...after].filter(
      ({ volume }) => lists(before, volume) !== lists(after, volume),
    );
    return (kubeletWaitsOnCache ? changed : []).map(({ volume }) =>
      send(
        toKubelet.volumeManager(volume, node),
        { type: 'CACHED_NODE', listed: lists(after, volume) },
        ms.watchLatency,
        watchedByKubelet(node, { actor: 'kubelet', kind: 'node-update', volume, node }, `node ${node}`),
      ),
    );
  };
  return setup({
    types: {} as { context: Context; input: Pick<Context, 'node' | 'startupTaint'>; events: NodeObjectEvent },
    guards: {
      patchChangesNothing: ({ context, event }) =>
        event.type === 'PATCH_ATTACHED' && dequal(event.volumesAttached, context.object?.volumesAttached),
      cordonChanges: ({ context, event }) =>
        event.type === 'CORDON' && event.cordoned !== context.object?.cordoned,
      // The API server sends no watch event for a write that changes nothing.
      taintsChange: ({ context: { object }, event }) =>
        event.type === 'TAINT' && !dequal({ ...object, ...event.taints }, object),
      heldByFinalizer: ({ context }) => context.object?.disrupted === true,
      kubeletIsWell: ({ context }) => context.heartbeating && !context.object?.shuttingDown,
      kubeletRuns: ({ context }) => context.heartbeating,
      heartbeatsStopped: ({ context }) => !context.heartbeating,
    },
    actions: {
      write: assign(({ context }, change: Partial<NodeObject>) => ({
        object: { ...(context.object ?? FRESH), ...change },
      })),
      notifyController: ({ context: { node, object } }, detail: string) =>
        send(
          toController.nodeInformer(node),
          { type: 'NODE', object },
          ms.watchLatency,
          watched({ actor: 'controller', kind: 'node-update', node, detail }, 'nodes'),
        ),
      remove: assign({ object: null }),
      wakeWatchers: ({ context }) => wakeWatchersOf(context.node),
      // Idle heartbeats are not events, so their stopping and starting is passed on instead.
      passOnHeartbeats: ({ context: { node, heartbeating } }) =>
        tell(toManager.nodeLifecycle(node), { type: 'HEARTBEATS', heartbeating }),
      answerKubelet: ({ context: { node, object } }) =>
        reply(
          toKubelet.nodeStatus(node),
          { type: 'WRITTEN', ok: object !== null },
          ms.apiLatency,
          flexible({ actor: 'kubelet', kind: 'status-updated', node }),
        ),
      answerController: ({ context: { node, object } }) =>
        reply(
          toController.statusUpdater(node),
          { type: 'WRITTEN', ok: object !== null },
          ms.apiLatency,
          flexible({ actor: 'controller', kind: 'status-written', node }),
        ),
      welcomeKubelet: ({ context: { node, object } }) => [
        reply(
          toKubelet.kubelet(node),
          { type: 'REGISTERED', volumesInUse: object?.volumesInUse ?? [] },
          ms.apiLatency,
          flexible({ actor: 'kubelet', kind: 'registered', node }),
        ),
        ...notifyKubelet(node, [], object?.volumesAttached ?? []),
        tellAll(toApi.pod, { type: 'LIST_FOR_KUBELET', node }),
      ],
    },
  }).createMachine({
    id: 'node',
    context: ({ input }) => ({ ...input, object: null, heartbeating: false, driverLimit: null }),
    initial: 'absent',
    on: {
      REGISTER: {
        target: '.registered.ready',
        actions: [
          assign({ heartbeating: true }),
          {
            type: 'write',
            params: ({ context: { object, startupTaint } }) => ({
              ready: true,
              shuttingDown: false,
              agentNotReady: object?.agentNotReady ?? startupTaint,
            }),
          },
          'passOnHeartbeats',
          { type: 'notifyController', params: 'ready' },
          'welcomeKubelet',
        ],
      },
      KUBELET_RECONNECTED: { actions: [assign({ heartbeating: true }), 'passOnHeartbeats'] },
      REGISTER_DRIVER: {
        actions: [
          ({ context: { driverLimit }, event }) =>
            event.limit > (driverLimit ?? Infinity)
              ? tell(toScheduler.scheduler(), { type: 'ROOM_MADE' })
              : [],
          assign({ driverLimit: ({ event }) => event.limit }),
        ],
      },
      UNREGISTER_DRIVER: {
        guard: 'kubeletRuns',
        actions: [assign({ driverLimit: null }), () => tell(toScheduler.scheduler(), { type: 'ROOM_MADE' })],
      },
      KUBELET_STOPPED: {
        actions: [
          assign({ heartbeating: false }),
          ({ context }) => tell(toManager.nodeLifecycle(context.node), { type: 'HEARTBEATS_STOP' }),
        ],
      },
      GET: {
        actions({ context: { object }, event: { volume, replyTo, route } }) {
          const inUse = object?.volumesInUse.includes(volume) ?? false;
          const device = object?.volumesAttached.find((mapping) => mapping.volume === volume)?.device ?? null;
          return reply(
            replyTo,
            { type: 'NODE_READ', found: object !== null, inUse, device },
            ms.apiLatency,
            route,
          );
        },
      },
      LIST_FOR_CONTROLLER: {
        actions: [
          ({ context: { node, object }, event: { sinceBefore } }) =>
            tell(toController.nodeInformer(node), { type: 'LISTED', object, sinceBefore }),
          'passOnHeartbeats',
        ],
      },
    },
    states: {
      absent: {
        on: {
          ALREADY_REGISTERED: {
            target: 'registered',
            actions: assign(({ event: { volumesAttached } }) => ({
              heartbeating: true,
              object: {
                ...FRESH,
                volumesAttached,
                volumesInUse: volumesAttached.map(({ volume }) => volume),
              },
            })),
          },
          UPDATE_IN_USE: { actions: 'answerKubelet' },
          PATCH_ATTACHED: { actions: 'answerController' },
        },
      },
      registered: {
        initial: 'ready',
        on: {
          UPDATE_IN_USE: {
            actions: [
              { type: 'write', params: ({ event: { volumesInUse } }) => ({ volumesInUse }) },
              { type: 'notifyController', params: 'in-use' },
              'answerKubelet',
            ],
          },
          PATCH_ATTACHED: [
            { guard: 'patchChangesNothing', actions: 'answerController' },
            {
              actions: [
                ({ context: { node, object }, event }) =>
                  notifyKubelet(node, object?.volumesAttached ?? [], event.volumesAttached),
                { type: 'write', params: ({ event: { volumesAttached } }) => ({ volumesAttached }) },
                { type: 'notifyController', params: 'attached' },
                'answerController',
              ],
            },
          ],
          TAINT: {
            guard: 'taintsChange',
            actions: [
              { type: 'write', params: ({ event }) => event.taints },
              { type: 'notifyController', params: 'taint' },
            ],
          },
          CORDON: {
            guard: 'cordonChanges',
            actions: [
              { type: 'write', params: ({ event: { cordoned } }) => ({ cordoned }) },
              { type: 'notifyController', params: 'cordon' },
            ],
          },
          DISRUPT: {
            actions: [
              { type: 'write', params: { disrupted: true } },
              { type: 'notifyController', params: 'taint' },
            ],
          },
          REPORT_SHUTDOWN: {
            target: '.notReady',
            actions: [
              { type: 'write', params: { ready: false, shuttingDown: true } },
              { type: 'notifyController', params: 'not-ready' },
            ],
          },
          DELETE: [{ guard: 'heldByFinalizer' }, remove],
          STRIP_FINALIZERS: { guard: 'heldByFinalizer', ...remove },
        },
        states: {
          ready: {
            on: {
              MARK_NOT_READY: {
                guard: 'heartbeatsStopped',
                target: 'notReady',
                actions: [
                  { type: 'write', params: { ready: false } },
                  { type: 'notifyController', params: 'not-ready' },
                ],
              },
            },
          },
          notReady: {
            entry: 'wakeWatchers',
            on: {
              REPORT_READY: {
                guard: 'kubeletIsWell',
                target: 'ready',
                actions: [
                  { type: 'write', params: { ready: true } },
                  { type: 'notifyController', params: 'ready' },
                ],
              },
            },
          },
        },
      },
    },
  });
}

function availabilityOf(object: NodeObject | null): NodeAvailability {
  if (!object) return 'missing';
  if (object.outOfService) return 'out-of-service';
  if (object.impaired) return 'impaired';
  if (object.disrupted) return 'disrupted';
  if (object.cordoned) return 'cordoned';
  if (object.agentNotReady) return 'agent-not-ready';
  return object.ready ? 'schedulable' : 'not-ready';
}

/** The Node object: the only thing that the controller and the kubelet share. */
export function nodeObjectActor(config: Config) {
  return defineActor(toApi.nodeObject, createMachine(config), {
    input: ([node], world) => ({ node, startupTaint: world.node(node).startupTaint ?? false }),
    shares: ({ context: { node, object } }) => [
      tell(toScheduler.scheduler(), { type: 'NODE', node, availability: availabilityOf(object) }),
    ],
    view: ({ context: { node, object, driverLimit } }) => ({
      of: 'node-object',
      node,
      object,
      hasCsiNode: object !== null && driverLimit !== null,
      advertisedLimit: object && driverLimit,
    }),
  });
}
