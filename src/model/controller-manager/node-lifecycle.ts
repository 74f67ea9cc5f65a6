import { assign, setup, type SnapshotFrom } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { every, flexible, timer } from '../events.ts';
import { callFailed, foundInstance, type Answer } from '../providers/answers.ts';
import type { InstanceState } from '../providers/records.ts';
import { CONTROLLER_PROCESS, note, send, tell, tellAll } from '../wiring.ts';
import { toManager } from './addresses.ts';

/** What the node's state means for the pods on it. */
export type NodeStanding =
  | 'ready'
  /** NotReady, with its eviction still to come. */
  | 'notReady'
  /** It has the `unreachable` taint, which pods tolerate for 300 s. */
  | 'unreachable'
  | 'evicting'
  /** NotReady and tainted out of service, so pod GC does not wait for the kubelet. */
  | 'outOfService'
  | 'missing';

export type NodeLifecycleEvent =
  | { type: 'NODE'; exists: boolean; nodeReady: boolean; outOfService: boolean }
  | { type: 'HEARTBEATS'; heartbeating: boolean }
  | { type: 'HEARTBEATS_STOP' }
  | { type: 'INSTANCE_CHANGED'; state: InstanceState }
  | { type: 'ASK_STANDING'; uid: string }
  | { type: 'ADMITTED' | 'MARK_REACHABLE' | 'DISRUPTION_ENDED' }
  | Answer;

interface Context {
  readonly node: string;
  /** The zone whose queue it must pass to be evicted. Null in a cluster of many nodes, where it goes at once. */
  readonly queuesIn: string | null;
  /** The informer has delivered its Node. */
  readonly cached: boolean;
  readonly heartbeating: boolean;
  readonly sinceLastMs: number;
  readonly outOfService: boolean;
  readonly instanceGone: boolean;
  /** Its standing, but for the out-of-service taint. */
  readonly standing: Exclude<NodeStanding, 'outOfService'>;
}

const MONITOR_TICK = every('nodeMonitor', 5000);
const POD_EVICTION_TIMEOUT_MS = 300_000;

function standingOf({ standing, outOfService }: Context, { on, evictsOnNoExecute }: Config): NodeStanding {
  if (!outOfService || standing === 'missing') return standing;
  if (standing !== 'ready' && on['out-of-service-taint']) return 'outOfService';
  // No pod tolerates this NoExecute taint, so it evicts from a Ready node too, in any version: `processPodOnNode`.
  return evictsOnNoExecute ? 'evicting' : standing;
}

function createMachine(config: Config) {
  const { on, ms } = config;
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'node' | 'queuesIn'>;
      events: NodeLifecycleEvent & { sinceLastMs?: number };
    },
    guards: {
      callFailed,
      nodeDeleted: ({ event }) => event.type === 'NODE' && !event.exists,
      nodeReady: ({ event }) => event.type === 'NODE' && event.nodeReady,
      silent: ({ context }) => !context.heartbeating,
      heartbeating: ({ context }) => context.heartbeating,
      instanceNotFound: ({ event }) => foundInstance(event, config) === undefined,
      answerMayBeOutdated: ({ context }) => context.instanceGone,
      evictsByTimeout: () => !on['taint-based-eviction'],
      skipsQueue: ({ context }) => context.queuesIn === null,
    },
    actions: {
      stand: assign((_, standing: Context['standing']) => ({ standing })),
      changeQueue: ({ context: { node, queuesIn } }, type: 'ADD' | 'REMOVE') =>
        queuesIn === null ? [] : tell(toManager.evictionQueue(queuesIn), { type, node }),
      reportQueued: ({ context: { node, queuesIn } }) =>
        queuesIn === null ? [] : note({ kind: 'eviction-queued', node }),
      cacheNode: assign(({ event }) =>
        event.type === 'NODE' ? { cached: true, outOfService: event.outOfService } : {},
      ),
      markNotReady: ({ context: { node } }) =>
        send(
          toApi.nodeObject(node),
          { type: 'MARK_NOT_READY' },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'node-not-ready', node }),
        ),
      describeInstance: ({ context: { node } }) =>
        config.cloud.describeInstances(toManager.nodeLifecycle(node), 'node-check', [node], node),
      deleteNode: ({ context: { node } }) =>
        send(
          toApi.nodeObject(node),
          { type: 'DELETE' },
          ms.apiLatency,
          flexible({ actor: 'api', kind: 'delete-node', node }),
        ),
    },
    delays: {
      grace: ({ context }) => Math.max(0, ms.nodeGracePeriod - context.sinceLastMs),
      // The eviction timeout counts from the last heartbeat, so the grace period is part of it.
      eviction: Math.max(0, POD_EVICTION_TIMEOUT_MS - ms.nodeGracePeriod - MONITOR_TICK.periodMs),
      cloudCheck: 0,
    },
  }).createMachine({
    id: 'nodeLifecycle',
    context: ({ input }) => ({
      ...input,
      cached: false,
      heartbeating: true,
      sinceLastMs: 0,
      outOfService: false,
      instanceGone: false,
      standing: 'ready',
    }),
    initial: 'ready',
    on: {
      HEARTBEATS: { actions: assign(({ event }) => ({ heartbeating: event.heartbeating, sinceLastMs: 0 })) },
      HEARTBEATS_STOP: {
        actions: assign(({ event }) => ({ heartbeating: false, sinceLastMs: event.sinceLastMs ?? 0 })),
      },
      INSTANCE_CHANGED: {
        actions: assign({ instanceGone: ({ event }) => !config.cloud.finds(event.state, config) }),
      },
      ASK_STANDING: {
        actions: ({ context, event }) =>
          tell(toManager.podLifecycle(event.uid), {
            type: 'NODE',
            node: context.node,
            standing: standingOf(context, config),
          }),
      },
    },
    states: {
      ready: {
        entry: { type: 'stand', params: 'ready' },
        initial: 'heard',
        on: {
          NODE: [
            { guard: 'nodeDeleted', target: 'missing' },
            { guard: 'nodeReady', actions: 'cacheNode' },
            { target: 'notReady', actions: 'cacheNode' },
          ],
        },
        states: {
          heard: { always: { guard: 'silent', target: 'silent' } },
          silent: {
            always: { guard: 'heartbeating', target: 'heard' },
            after: { grace: { target: 'marked', actions: 'markNotReady' } },
          },
          marked: { always: { guard: 'heartbeating', target: 'heard' } },
        },
      },
      notReady: {
        type: 'parallel',
        on: {
          NODE: [
            { guard: 'nodeDeleted', target: 'missing' },
            { guard: 'nodeReady', target: 'ready', actions: 'cacheNode' },
            { actions: 'cacheNode' },
          ],
        },
        states: {
          pods: {
            initial: 'starting',
            states: {
              starting: {
                entry: { type: 'stand', params: 'notReady' },
                always: [{ guard: 'evictsByTimeout', target: 'counting' }, { target: 'queued' }],
              },
              counting: {
                after: { eviction: 'queued' },
                on: { DISRUPTION_ENDED: { target: 'counting', reenter: true } },
              },
              queued: {
                entry: [{ type: 'changeQueue', params: 'ADD' }, 'reportQueued'],
                exit: { type: 'changeQueue', params: 'REMOVE' },
                always: { guard: 'skipsQueue', target: 'admitted' },
                on: {
                  ADMITTED: 'admitted',
                  DISRUPTION_ENDED: { guard: 'evictsByTimeout', target: 'counting' },
                },
              },
              admitted: { always: [{ guard: 'evictsByTimeout', target: 'evicting' }, { target: 'tainted' }] },
              tainted: {
                entry: { type: 'stand', params: 'unreachable' },
                on: { MARK_REACHABLE: 'starting' },
              },
              evicting: { entry: { type: 'stand', params: 'evicting' } },
            },
          },
          cloud: {
            initial: 'checkDue',
            states: {
              checkDue: { after: { cloudCheck: 'checking' } },
              checking: {
                entry: 'describeInstance',
                on: {
                  ANSWER: [
                    { guard: 'callFailed', target: 'checkDue' },
                    { guard: 'instanceNotFound', target: 'deleting', actions: 'deleteNode' },
                    { guard: 'answerMayBeOutdated', target: 'checkDue' },
                    { target: 'instanceExists' },
                  ],
                },
              },
              instanceExists: { always: { guard: 'answerMayBeOutdated', target: 'checkDue' } },
              deleting: {},
            },
          },
        },
      },
      missing: {
        entry: { type: 'stand', params: 'missing' },
        on: { NODE: { guard: 'nodeReady', target: 'ready', actions: 'cacheNode' } },
      },
    },
  });
}

function announce({ context }: SnapshotFrom<ReturnType<typeof createMachine>>, config: Config) {
  const { node, standing, queuesIn, cached } = context;
  const condition =
    !cached || standing === 'missing' ? 'missing' : standing === 'ready' ? 'ready' : 'notReady';
  return [
    tellAll(toManager.podLifecycle, { type: 'NODE', node, standing: standingOf(context, config) }),
    ...(queuesIn === null ? [] : [tell(toManager.zoneStates(), { type: 'NODE', node, condition })]),
  ];
}

/** The node controller's watch over one node: NotReady after silence, eviction, and removal with its instance. */
export function nodeLifecycleActor(config: Config) {
  const monitor =
    (detail: string) =>
    ({ node }: Context) =>
      timer({ actor: 'controller', kind: 'node-monitor', node, detail }, MONITOR_TICK);
  return defineActor(toManager.nodeLifecycle, createMachine(config), {
    input: ([node], world) => ({ node, queuesIn: world.otherNodes === null ? null : world.nodeZone(node) }),
    process: () => CONTROLLER_PROCESS,
    timers: { grace: monitor('grace'), eviction: monitor('eviction'), cloudCheck: monitor('cloud') },
    shares: (snapshot) => announce(snapshot, config),
    facts: {
      sinceLastMs: ({ type }, [node], world, { nowMs }) =>
        type === 'HEARTBEATS_STOP' && world.sinceHeartbeatMs(node, nowMs),
    },
    view: ({ context: { node, standing } }) => ({ of: 'node-standing', node, standing }),
  });
}
