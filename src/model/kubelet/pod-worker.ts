import { and, assign, setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import { podName } from '../api-server/pod-identity.ts';
import { isBeingDeleted, type PodFailure, type PodUpdate, type Stopping } from '../api-server/pod-update.ts';
import type { KindAt } from '../components.ts';
import type { Config } from '../config.ts';
import { toCsi } from '../csi/addresses.ts';
import { defineActor, has } from '../define-actor.ts';
import { jittered, every, flexible, fromKubelet, timer } from '../events.ts';
import { withMember } from '../lists.ts';
import { toOutages } from '../outages/addresses.ts';
import { kubeletProcess, note, send, tell } from '../wiring.ts';
import { toKubelet } from './addresses.ts';

export type PodWorkerEvent =
  | { type: 'ALREADY_RUNNING'; volumes: readonly string[]; stopping: Stopping }
  | { type: 'POD'; pod: PodUpdate }
  | { type: 'CONTAINERS_FOUND' }
  | { type: 'ALL_PODS_KNOWN'; node: string }
  | { type: 'VOLUME'; volume: string; mounted: boolean | 'preparing' }
  | { type: 'SHUT_DOWN'; node: string; allowanceMs: number };

interface Context {
  readonly uid: string;
  readonly node: string;
  readonly volumes: readonly string[];
  /** Those whose claim was not bound at its last sync. */
  readonly unbound: readonly string[];
  readonly mounted: readonly string[];
  /** Those that are mounted in its directory, ready for it or not. */
  readonly onDisk: readonly string[];
  readonly stopping: Stopping;
  readonly containersRunning: boolean;
  readonly isDeleted: boolean;
  readonly objectGone: boolean;
  readonly failure: PodFailure | null;
  /** The time that a graceful shutdown gives it, while that waits for it. */
  readonly allowanceMs: number | null;
}

const POD_RETRY_MS = 10_000;
/** `minimumGracePeriodInSeconds`. */
const SHORTEST_GRACE_PERIOD_MS = 2000;
const VOLUME_POLL_TICK = every('volumePoll', 300);

/** `killContainer` waits for the grace period at most. */
export function patienceMs(gracePeriodMs: number): number {
  return Math.max(gracePeriodMs, SHORTEST_GRACE_PERIOD_MS);
}

/** `deadline`: what has run out, if the containers have not exited by themselves. */
function stopContainers(deadline: 'grace-period' | 'shutdown' | null) {
  return {
    target: '#podWorker.stopped',
    actions: [
      { type: 'setContainers', params: false },
      { type: 'reportKilled', params: deadline },
    ],
  } as const;
}

const SHUT_DOWN = ['hurry', { type: 'holdShutdown', params: true }] as const;

function createMachine(config: Config) {
  const { on, ms } = config;
  const apiRoute = ({ uid, node }: Context, kind: 'pod-status' | 'delete-pod', detail: string) =>
    fromKubelet(node, { actor: 'api', kind, pod: podName(uid), detail }, `status of ${uid}`);
  const sendStatus = (context: Context, state: 'running' | 'terminated' | 'waiting') =>
    send(
      toApi.pod(podName(context.uid)),
      {
        type: 'STATUS',
        uid: context.uid,
        running: state === 'running',
        ended: state === 'terminated',
        failure: context.failure,
      },
      ms.apiLatency,
      apiRoute(context, 'pod-status', state),
    );
  return setup({
    types: {} as {
      context: Context;
      input: Pick<Context, 'uid' | 'node'>;
      events: PodWorkerEvent & { isExhausted?: true; isShuttingDown?: true; unbound?: readonly string[] };
    },
    guards: {
      podActive: ({ event }) => event.type === 'POD' && event.pod.phase === 'active',
      containersLost: ({ context, event }) =>
        event.type === 'POD' &&
        event.pod.phase === 'active' &&
        event.pod.running &&
        !context.containersRunning,
      podDeleted: ({ event }) => event.type === 'POD' && event.pod.phase !== 'active',
      podForceDeleted: ({ event }) => event.type === 'POD' && event.pod.phase === 'gone',
      onThisNode: ({ context, event }) => has(event, 'node') && event.node === context.node,
      nodeIsShuttingDown: ({ event }) => event.isShuttingDown === true,
      attachLimitExceeded: ({ event }) => event.isExhausted === true,
      isHurried: ({ context }) => context.allowanceMs !== null,
      freesShutdown: ({ context }) =>
        context.allowanceMs !== null && !(config.shutdownAwaitsUnmount && context.onDisk.length > 0),
      hasUnboundClaim: ({ context }) => context.unbound.length > 0,
      allMounted: ({ context }) => context.volumes.every((volume) => context.mounted.includes(volume)),
      noContainerRunning: ({ context }) => !context.containersRunning,
      containersSurvived: ({ context }) => context.containersRunning,
      volumesMayGo: ({ context }) =>
        context.objectGone || context.failure !== null || on['unmount-terminated-pods'],
      objectMayGo: ({ context }) =>
        context.isDeleted && !(on['pod-delete-waits-for-unmount'] && context.onDisk.length > 0),
    },
    actions: {
      cache: assign(({ event }) =>
        event.type === 'POD'
          ? {
              volumes: event.pod.volumes,
              stopping: event.pod.stopping,
              isDeleted: isBeingDeleted(event.pod),
              objectGone: event.pod.phase === 'gone',
            }
          : {},
      ),
      // A forced deletion sets the grace period to 0. A stop that is under way keeps the one that it began with.
      dropGracePeriod: assign({ stopping: ({ context }) => ({ ...context.stopping, gracePeriodMs: 0 }) }),
      fail: assign((_, failure: PodFailure) => ({ failure })),
      reportFailure: ({ context: { uid, node, failure } }) =>
        failure ? note({ kind: 'pod-failed', uid, node, failure }) : [],
      updateLimit: ({ context }) => tell(toCsi.nodePlugin(context.node), { type: 'UPDATE_LIMIT' }),
      hurry: assign(({ event }) =>
        event.type === 'SHUT_DOWN' ? { allowanceMs: event.allowanceMs, failure: 'shutdown' } : {},
      ),
      holdShutdown: ({ context: { uid, node } }, holds: boolean) =>
        tell(toOutages.shutdown(node), { type: 'POD', uid, holds }),
      reportKilled: ({ context: { uid, node, stopping } }, deadline: 'grace-period' | 'shutdown' | null) =>
        deadline !== null || stopping.takesMs > patienceMs(stopping.gracePeriodMs)
          ? note({ kind: 'containers-killed', uid, node, isHurried: deadline === 'shutdown' })
          : [],
      desireVolumes: ({ context: { uid, node, volumes }, event: { unbound = [] } }, desired: boolean) =>
        volumes
          .filter((volume) => !unbound.includes(volume))
          .map((volume) => tell(toKubelet.volumeManager(volume, node), { type: 'POD', uid, desired })),
      noteUnbound: assign({ unbound: ({ event }) => event.unbound ?? [] }),
      setContainers: assign((_, containersRunning: boolean) => ({ containersRunning })),
      reportContainers({ context }) {
        const { uid, node, containersRunning: running, objectGone } = context;
        return [
          tell(toKubelet.host(node), { type: 'CONTAINERS', uid, running }),
          ...(objectGone ? [] : [sendStatus(context, running ? 'running' : 'terminated')]),
        ];
      },
      // After a reboot, the pod's status is corrected before its volumes are mounted again.
      reportLostContainers: ({ context }) => sendStatus(context, 'waiting'),
      reportTimeout: ({ context: { uid, node } }) => note({ kind: 'mount-timed-out', uid, node }),
      removePodObject: ({ context }) =>
        send(
          toApi.pod(podName(context.uid)),
          { type: 'DELETE', uid: context.uid, force: true },
          2 * ms.apiLatency,
          apiRoute(context, 'delete-pod', 'kubelet'),
        ),
    },
    delays: {
      mountTimeout: config.mountTimeoutMs,
      podRetry: POD_RETRY_MS,
      containerStart: ms.containerStart,
      containerStop: ({ context: { stopping } }) =>
        Math.min(stopping.takesMs, patienceMs(stopping.gracePeriodMs)),
      // This comes first only if an edit has put off their exit.
      kill: ({ context: { stopping } }) => patienceMs(stopping.gracePeriodMs) + 1,
      shutdownAllowance: ({ context }) => patienceMs(context.allowanceMs ?? 0),
      populatorPass: 0,
    },
  }).createMachine({
    id: 'podWorker',
    context: ({ input }) => ({
      ...input,
      volumes: [],
      unbound: [],
      mounted: [],
      onDisk: [],
      stopping: { gracePeriodMs: 0, takesMs: 0 },
      containersRunning: false,
      isDeleted: false,
      objectGone: false,
      failure: null,
      allowanceMs: null,
    }),
    initial: 'unknown',
    on: {
      POD: { actions: 'cache' },
      VOLUME: {
        actions: assign({
          mounted: ({ context, event }) => withMember(context.mounted, event.volume, event.mounted === true),
          onDisk: ({ context, event }) => withMember(context.onDisk, event.volume, event.mounted !== false),
        }),
      },
    },
    states: {
      unknown: {
        on: {
          ALREADY_RUNNING: {
            target: 'active.running',
            actions: assign(({ event: { volumes, stopping } }) => ({
              volumes,
              stopping,
              onDisk: volumes,
              mounted: volumes,
              containersRunning: true,
            })),
          },
          CONTAINERS_FOUND: { actions: { type: 'setContainers', params: true } },
          POD: [
            {
              guard: and(['podActive', 'nodeIsShuttingDown']),
              target: 'stopping',
              actions: ['cache', { type: 'fail', params: 'shutdown' }],
            },
            {
              guard: 'containersLost',
              target: 'active',
              actions: ['cache', 'reportLostContainers', { type: 'desireVolumes', params: true }],
            },
            {
              guard: 'podActive',
              target: 'active',
              actions: ['cache', { type: 'desireVolumes', params: true }],
            },
            { target: 'stopping', actions: 'cache' },
          ],
          ALL_PODS_KNOWN: { guard: 'onThisNode', target: 'stray' },
        },
      },
      // Its Pod object went while no kubelet was running, or has yet to arrive on a slow watch.
      stray: {
        entry: [
          assign({ containersRunning: false }),
          ({ context: { uid, node } }) =>
            tell(toKubelet.host(node), { type: 'CONTAINERS', uid, running: false }),
        ],
        always: 'unknown',
      },
      active: {
        initial: 'waitingForVolumes',
        entry: 'noteUnbound',
        on: {
          POD: [
            { guard: 'podForceDeleted', target: 'stopping', actions: ['cache', 'dropGracePeriod'] },
            { guard: 'podDeleted', target: 'stopping', actions: 'cache' },
          ],
          SHUT_DOWN: { guard: 'onThisNode', target: 'stopping', actions: SHUT_DOWN },
        },
        states: {
          // The timeout cancels nothing, unless the node has refused a volume for lack of a slot.
          waitingForVolumes: {
            always: [
              { guard: 'hasUnboundClaim', target: 'awaitingClaims' },
              { guard: 'allMounted', target: 'starting' },
            ],
            after: {
              mountTimeout: [
                {
                  guard: 'attachLimitExceeded',
                  target: '#podWorker.stopping',
                  actions: [{ type: 'fail', params: 'attach-limit' }, 'updateLimit'],
                },
                { target: 'resting', actions: 'reportTimeout' },
              ],
            },
          },
          // The populator fails for such a volume, which ends the wait at once. It looks again at the pod's next sync.
          awaitingClaims: {
            after: {
              podRetry: {
                target: 'waitingForVolumes',
                actions: ['noteUnbound', { type: 'desireVolumes', params: true }],
              },
            },
          },
          resting: { after: { podRetry: 'waitingForVolumes' } },
          starting: {
            always: { guard: 'containersSurvived', target: 'running', actions: 'reportContainers' },
            after: {
              containerStart: {
                target: 'running',
                actions: [{ type: 'setContainers', params: true }, 'reportContainers'],
              },
            },
          },
          running: {},
        },
      },
      stopping: {
        always: { guard: 'noContainerRunning', target: 'stopped' },
        after: { containerStop: stopContainers(null), kill: stopContainers('grace-period') },
        initial: 'unhurried',
        states: {
          unhurried: {
            always: { guard: 'isHurried', target: 'hurried' },
            on: { SHUT_DOWN: { guard: 'onThisNode', actions: SHUT_DOWN } },
          },
          hurried: { after: { shutdownAllowance: stopContainers('shutdown') } },
        },
      },
      stopped: {
        type: 'parallel',
        entry: ['reportContainers', 'reportFailure'],
        always: {
          guard: 'freesShutdown',
          actions: [assign({ allowanceMs: null }), { type: 'holdShutdown', params: false }],
        },
        states: {
          volumes: {
            initial: 'desired',
            states: {
              desired: { always: { guard: 'volumesMayGo', target: 'awaitingPopulator' } },
              awaitingPopulator: {
                after: {
                  populatorPass: { target: 'released', actions: { type: 'desireVolumes', params: false } },
                },
              },
              released: {},
            },
          },
          object: {
            initial: 'kept',
            states: {
              kept: { always: { guard: 'objectMayGo', target: 'removed', actions: 'removePodObject' } },
              removed: {},
            },
          },
        },
      },
    },
  });
}

/** The kubelet's handling of one pod, with the populator's part in adding and removing its volumes. */
export function podWorkerActor(config: Config) {
  const about = ({ uid, node }: Context, kind: KindAt<'kubelet'>) =>
    ({ actor: 'kubelet', kind, pod: podName(uid), node }) as const;
  return defineActor(toKubelet.podWorker, createMachine(config), {
    input: ([uid, node]) => ({ uid, node }),
    process: ([, node]) => kubeletProcess(node),
    timers: {
      mountTimeout: (pod) => timer(about(pod, 'mount-timeout')),
      podRetry: (pod) => jittered(about(pod, 'pod-retry'), POD_RETRY_MS / 2),
      containerStart: (pod) => flexible(about(pod, 'containers-started'), { tick: VOLUME_POLL_TICK }),
      containerStop: (pod) => flexible(about(pod, 'containers-stopped')),
      kill: (pod) => timer({ ...about(pod, 'containers-stopped'), detail: 'killed' }),
      shutdownAllowance: (pod) => timer({ ...about(pod, 'containers-stopped'), detail: 'shutdown' }),
      populatorPass: (pod) => timer(about(pod, 'populate'), every('podRemoval', config.podRemovalPeriodMs)),
    },
    facts: {
      // `VerifyExhaustedResource`.
      isExhausted: ({ timer }, [uid, node], { listers }) =>
        timer === 'mountTimeout' &&
        config.on['attach-limit-fails-pod'] &&
        listers.pod(uid)?.volumes.some((volume) => listers.isExhausted(volume, node)),
      unbound(message, [uid], world) {
        const isSync = message.type === 'POD' || message.timer === 'podRetry';
        const unbound = isSync
          ? world.listers.pod(uid)?.volumes.filter((volume) => world.isUnbound(volume))
          : [];
        return Boolean(unbound?.length) && unbound;
      },
      isShuttingDown: ({ type }, [, node], { listers }) => type === 'POD' && listers.isShuttingDown(node),
    },
  });
}
