import { assign, setup } from 'xstate';
import { templateOf, type PodTemplate } from '../../scenario/pod-template.ts';
import type { Config } from '../config.ts';
import { toManager } from '../controller-manager/addresses.ts';
import { defineActor, has } from '../define-actor.ts';
import { toDrains } from '../drains/addresses.ts';
import { every, flexible, timer, watched, watchedByKubelet } from '../events.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import { wakeWatchersOf } from '../node-watchers.ts';
import { toScheduler } from '../scheduler/addresses.ts';
import { note, send, tell, tellAll, type Output } from '../wiring.ts';
import { toWorkloads } from '../workloads/addresses.ts';
import { toApi } from './addresses.ts';
import { podUid, replacementName } from './pod-identity.ts';
import { stoppingOf, type PodFailure, type PodPhase, type PodUpdate } from './pod-update.ts';

export type PodEvent =
  | { type: 'ALREADY_RUNNING'; node: string; template: PodTemplate }
  | { type: 'CREATE'; template: PodTemplate }
  /** `ASSUME` keeps a node for it while its volumes are provisioned. */
  | { type: 'BIND' | 'ASSUME'; node: string }
  | { type: 'NODE_AVAILABLE' | 'STILL_NO_NODE' }
  | { type: 'CLAIM_CHANGED'; volume: string }
  /** Without a UID, whichever pod has the name now. */
  | { type: 'DELETE'; uid: string | null; force: boolean }
  /** `ended`: the kubelet has stopped the pod for good. */
  | { type: 'STATUS'; uid: string; running: boolean; ended: boolean; failure: PodFailure | null }
  /** A surge makes the new pod beside this one. `number` goes in a ReplicaSet's name for it. */
  | { type: 'REPLACE' | 'SURGE'; uid: string; number: number; isOutdated: boolean }
  /** Its ReplicaSet is scaled down, and so will not replace it. */
  | { type: 'RETIRE'; uid: string }
  | { type: 'OUTDATE'; workload: string }
  | { type: 'LIST_FOR_CONTROLLER' }
  | { type: 'LIST_FOR_KUBELET'; node: string };

interface Context {
  readonly pod: string;
  readonly generation: number;
  readonly template: PodTemplate;
  readonly node: string | null;
  readonly assumedNode: string | null;
  readonly phase: PodPhase;
  readonly running: boolean;
  readonly hasRun: boolean;
  readonly finished: boolean;
  readonly failure: PodFailure | null;
  readonly replaced: boolean;
}

const UNPLACED = {
  node: null,
  assumedNode: null,
  hasRun: false,
  finished: false,
  failure: null,
  replaced: false,
};
/** `BindTimeoutSeconds`. Until then the scheduler looks at the pod's claims once a second. */
const BIND_TIMEOUT_MS = 600_000;
const BIND_POLL_TICK = every('bindPoll', 1000);

function uidOf({ pod, generation }: Context): string {
  return podUid(pod, generation);
}

/** A ReplicaSet replaces a pod once it is being deleted; a StatefulSet only once its name is free. */
function needsReplacement({ template: { owner }, phase, replaced }: Context): boolean {
  return (
    !replaced && (owner === 'deployment' ? phase !== 'active' : owner === 'statefulset' && phase === 'gone')
  );
}

function updateOf(context: Context, config: Config): PodUpdate {
  const { node, template, phase, running } = context;
  return {
    uid: uidOf(context),
    node: node ?? '',
    volumes: template.volumes,
    workload: template.workload,
    stopping: stoppingOf(template, config),
    phase,
    running,
    needsReplacement: needsReplacement(context),
  };
}

function lineOf(context: Context): string {
  return context.template.line ?? uidOf(context);
}

/** The workload's controller is told at once, since it adds the latency of its watch before it acts. */
function informOwner(context: Context): Output[] {
  const { pod, template, phase, running, finished } = context;
  const { workload, owner, isOutdated, replacements: number } = template;
  if (workload === null || owner === null) return [];
  const own = {
    pod,
    uid: uidOf(context),
    line: lineOf(context),
    owner,
    number,
    phase,
    running,
    finished,
    isOutdated,
  };
  return [
    tell(toWorkloads.controller(workload), {
      type: 'MEMBER',
      member: { ...own, needsReplacement: needsReplacement(context) },
    }),
  ];
}

const WATCH_DETAILS = {
  active: 'added',
  terminating: 'deleting',
  terminated: 'terminated',
  failed: 'failed',
  gone: 'deleted',
};

function createMachine(config: Config) {
  const { ms, csi, finishesDeletedPods } = config;
  const notifyKubelet = (context: Context) => {
    const { pod, node, phase } = context;
    if (node === null) return [];
    // To the kubelet, both phases say the same thing: deletion is requested.
    const detail = WATCH_DETAILS[phase === 'terminated' ? 'terminating' : phase];
    return send(
      toKubelet.podWorker(uidOf(context), node),
      { type: 'POD', pod: updateOf(context, config) },
      ms.watchLatency,
      watchedByKubelet(node, { actor: 'kubelet', kind: 'pod-update', pod, node, detail }, `pods of ${node}`),
    );
  };

  return setup({
    types: {} as { context: Context; input: { pod: string }; events: PodEvent },
    guards: {
      thisPod: ({ context, event }) =>
        has(event, 'uid') && (event.uid === null || event.uid === uidOf(context)),
      forceDeleted: ({ context, event }) =>
        event.type === 'DELETE' &&
        // `CheckGracefulDelete`: with no grace period, any deletion removes the object at once.
        (event.force || stoppingOf(context.template, config).gracePeriodMs === 0) &&
        (event.uid === null || event.uid === uidOf(context)),
      finishes: ({ context, event }) =>
        finishesDeletedPods && event.type === 'STATUS' && event.uid === uidOf(context) && event.ended,
      fails: ({ context, event }) =>
        context.phase === 'active' &&
        event.type === 'STATUS' &&
        event.uid === uidOf(context) &&
        event.failure !== null,
      itsClaim: ({ context, event }) =>
        event.type === 'CLAIM_CHANGED' && context.template.volumes.includes(event.volume),
      itsWorkload: ({ context, event }) =>
        event.type === 'OUTDATE' && event.workload === context.template.workload,
      namesItsNode: ({ context }) => context.template.pinnedTo !== null,
      noContainerRunning: ({ context }) => !context.running,
      containerRunning: ({ context }) => context.running,
      ownerIsShort: ({ context, event }) =>
        event.type === 'REPLACE' && event.uid === uidOf(context) && needsReplacement(context),
      onThatNode: ({ context, event }) => event.type === 'LIST_FOR_KUBELET' && event.node === context.node,
    },
    actions: {
      create: assign(({ context, event }) =>
        has(event, 'template')
          ? {
              ...UNPLACED,
              generation: context.generation + 1,
              template: event.template,
              phase: 'active',
            }
          : {},
      ),
      enter: assign((_, phase: PodPhase) => ({ phase })),
      freeAttachSlots: () => (csi ? tell(toScheduler.scheduler(), { type: 'ROOM_MADE' }) : []),
      wakeWatchers: ({ context: { node } }) => (node === null ? [] : wakeWatchersOf(node)),
      askScheduler: ({ context: { pod, template, assumedNode } }) =>
        tell(toScheduler.scheduler(), { type: 'PLACE', pod, template, assumedNode }),
      reportRequeued: ({ context: { pod } }) => note({ kind: 'requeued', pod }),
      unassume: assign({ assumedNode: null }),
      notifyKubelet: ({ context }) => notifyKubelet(context),
      notifyController({ context }) {
        const detail = WATCH_DETAILS[context.phase];
        const route = watched({ actor: 'controller', kind: 'pod-update', pod: context.pod, detail }, 'pods');
        return send(
          toManager.podLifecycle(uidOf(context)),
          { type: 'POD', pod: updateOf(context, config) },
          ms.watchLatency,
          route,
        );
      },
      createSuccessor({ context, event }) {
        if (!has(event, 'number')) return [];
        const { pod, node, template } = context;
        const [line, { number, isOutdated }] = [lineOf(context), event];
        const name = template.owner === 'statefulset' ? pod : replacementName(line, number);
        return [
          note({ kind: 'pod-replaced', pod, by: name, isSurge: event.type === 'SURGE' }),
          tell(toApi.pod(name), {
            type: 'CREATE',
            template: {
              ...template,
              pinnedTo: null,
              movingFrom: node,
              line,
              replacements: number,
              isOutdated,
            },
          }),
        ];
      },
    },
    delays: { schedule: ms.watchLatency, bindPoll: 0, bindTimeout: BIND_TIMEOUT_MS },
  }).createMachine({
    id: 'pod',
    context: ({ input }) => ({
      ...input,
      ...UNPLACED,
      generation: 0,
      template: templateOf({ name: input.pod, volumes: [] }),
      phase: 'gone',
      running: false,
    }),
    initial: 'absent',
    on: {
      REPLACE: { guard: 'ownerIsShort', actions: [assign({ replaced: true }), 'createSuccessor'] },
      SURGE: { guard: 'thisPod', actions: 'createSuccessor' },
      RETIRE: { guard: 'thisPod', actions: assign({ replaced: true }) },
      OUTDATE: {
        guard: 'itsWorkload',
        actions: assign({ template: ({ context }) => ({ ...context.template, isOutdated: true }) }),
      },
      LIST_FOR_CONTROLLER: {
        actions: ({ context }) => [
          ...informOwner(context),
          ...((context.node !== null && context.phase !== 'gone') || needsReplacement(context)
            ? [tell(toManager.podLifecycle(uidOf(context)), { type: 'POD', pod: updateOf(context, config) })]
            : []),
        ],
      },
    },
    states: {
      absent: {
        on: {
          ALREADY_RUNNING: {
            target: 'scheduled.running',
            actions: ['create', assign(({ event }) => ({ node: event.node, running: true, hasRun: true }))],
          },
          CREATE: { target: 'unscheduled', actions: 'create' },
        },
      },
      unscheduled: {
        initial: 'queued',
        on: {
          BIND: {
            target: 'scheduled',
            actions: [assign({ node: ({ event }) => event.node }), 'notifyController', 'notifyKubelet'],
          },
          DELETE: { guard: 'thisPod', target: 'removing' },
        },
        states: {
          queued: { always: { guard: 'namesItsNode', target: 'placing' }, after: { schedule: 'placing' } },
          placing: {
            entry: ['askScheduler', 'unassume'],
            on: {
              ASSUME: { target: 'binding', actions: assign({ assumedNode: ({ event }) => event.node }) },
              CLAIM_CHANGED: { guard: 'itsClaim', target: 'queued', actions: 'reportRequeued' },
              NODE_AVAILABLE: { target: 'queued', actions: 'reportRequeued' },
              STILL_NO_NODE: { actions: 'askScheduler' },
            },
          },
          binding: {
            initial: 'waiting',
            after: { bindTimeout: { target: 'queued', actions: ['unassume', 'reportRequeued'] } },
            states: {
              waiting: {
                on: { CLAIM_CHANGED: { guard: 'itsClaim', target: 'pollDue', actions: 'reportRequeued' } },
              },
              pollDue: { after: { bindPoll: '#pod.unscheduled.placing' } },
            },
          },
        },
      },
      scheduled: {
        initial: 'pending',
        on: {
          DELETE: { guard: 'forceDeleted', target: 'removing' },
          STATUS: [
            { guard: 'fails', target: '.failed', actions: assign({ failure: ({ event }) => event.failure }) },
            {
              guard: 'finishes',
              actions: [assign({ running: false, finished: true }), 'freeAttachSlots', 'wakeWatchers'],
            },
            {
              guard: 'thisPod',
              actions: assign(({ context, event: { running } }) => ({
                running,
                hasRun: context.hasRun || running,
              })),
            },
          ],
          LIST_FOR_KUBELET: { guard: 'onThatNode', actions: 'notifyKubelet' },
        },
        states: {
          pending: {
            always: { guard: 'containerRunning', target: 'running' },
            on: {
              DELETE: [
                { guard: 'forceDeleted', target: '#pod.removing' },
                {
                  guard: 'thisPod',
                  target: 'terminated',
                  actions: [{ type: 'enter', params: 'terminated' }, 'notifyKubelet'],
                },
              ],
            },
          },
          running: {
            always: { guard: 'noContainerRunning', target: 'pending' },
            on: {
              DELETE: [
                { guard: 'forceDeleted', target: '#pod.removing' },
                { guard: 'thisPod', target: 'terminating' },
              ],
            },
          },
          terminating: {
            entry: [{ type: 'enter', params: 'terminating' }, 'notifyController', 'notifyKubelet'],
            always: { guard: 'noContainerRunning', target: 'terminated' },
          },
          terminated: { entry: [{ type: 'enter', params: 'terminated' }, 'notifyController'] },
          // The API server gives a pod in a final phase no grace period.
          failed: {
            entry: [
              assign({ phase: 'failed', running: false, finished: true }),
              'notifyController',
              'freeAttachSlots',
              'wakeWatchers',
            ],
            on: { DELETE: { guard: 'thisPod', target: '#pod.removing' } },
          },
        },
      },
      removing: {
        entry: [
          { type: 'enter', params: 'gone' },
          assign({ running: false, assumedNode: null }),
          'notifyController',
          'notifyKubelet',
          'freeAttachSlots',
          'wakeWatchers',
          ({ context }) => tellAll(toDrains.drain, { type: 'POD_GONE', uid: uidOf(context) }),
        ],
        always: 'absent',
      },
    },
  });
}

/** The Pod object of one name, through every life that the name has. */
export function podActor(config: Config) {
  return defineActor(toApi.pod, createMachine(config), {
    input: ([pod]) => ({ pod }),
    timers: {
      schedule: ({ pod }) => flexible({ actor: 'api', kind: 'schedule', pod }),
      bindPoll: ({ pod }) => timer({ actor: 'api', kind: 'schedule', pod, detail: 'bind' }, BIND_POLL_TICK),
      bindTimeout: ({ pod }) => timer({ actor: 'api', kind: 'bind-timeout', pod }),
    },
    shares: ({ context }) => informOwner(context),
    view({ context }) {
      const { generation: _, template, replaced: _replaced, ...own } = context;
      const { volumes, owner, workload, isOutdated } = template;
      const { gracePeriodMs } = stoppingOf(template, config);
      return {
        of: 'pod',
        ...own,
        uid: uidOf(context),
        line: lineOf(context),
        volumes,
        owner,
        workload,
        isOutdated,
        gracePeriodMs,
      };
    },
  });
}
