import { assign, setup } from 'xstate';
import type { PodOwner } from '../../scenario/types.ts';
import type { Config } from '../config.ts';
import { toManager } from '../controller-manager/addresses.ts';
import { defineActor, has } from '../define-actor.ts';
import { flexible, watched } from '../events.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import { toScheduler } from '../scheduler/addresses.ts';
import { note, send, tell } from '../wiring.ts';
import { toApi } from './addresses.ts';
import { podUid, replacementName } from './pod-identity.ts';

export interface PodTemplate {
  readonly volumes: readonly string[];
  readonly owner: PodOwner | null;
  /** The node that the pod asks for, or null to leave it to the scheduler. */
  readonly pinnedTo: string | null;
  /** Where the pod that this one replaces ran. */
  readonly movingFrom: string | null;
  readonly replacements: number;
}

/** `terminated`: deletion is requested and no container is reported running. */
export type PodPhase = 'active' | 'terminating' | 'terminated' | 'gone';

/** A scheduled pod as a watch delivers it. */
export interface PodUpdate {
  readonly uid: string;
  readonly node: string;
  readonly volumes: readonly string[];
  readonly phase: PodPhase;
  /** What its status says of its containers. */
  readonly running: boolean;
  /** Its owner is short of a pod. */
  readonly needsReplacement: boolean;
}

export type PodEvent =
  | { type: 'ALREADY_RUNNING'; node: string; template: PodTemplate }
  | { type: 'CREATE'; template: PodTemplate }
  | { type: 'BIND'; node: string }
  | { type: 'NODE_AVAILABLE' | 'STILL_NO_NODE' }
  /** Without a UID, whichever pod has the name now. */
  | { type: 'DELETE'; uid: string | null; force: boolean }
  /** `ended`: the kubelet has stopped the pod for good. */
  | { type: 'STATUS'; uid: string; running: boolean; ended: boolean }
  | { type: 'REPLACE'; uid: string }
  | { type: 'LIST_FOR_CONTROLLER' }
  | { type: 'LIST_FOR_KUBELET'; node: string };

interface Context {
  readonly pod: string;
  readonly generation: number;
  readonly template: PodTemplate;
  readonly node: string | null;
  readonly phase: PodPhase;
  readonly running: boolean;
  readonly hasRun: boolean;
  readonly finished: boolean;
  readonly replaced: boolean;
}

const NO_TEMPLATE = { volumes: [], owner: null, pinnedTo: null, movingFrom: null, replacements: 0 };

function uidOf({ pod, generation }: Context): string {
  return podUid(pod, generation);
}

/** A ReplicaSet replaces a pod once it is being deleted; a StatefulSet only once its name is free. */
function needsReplacement({ template: { owner }, phase, replaced }: Context): boolean {
  return (
    !replaced && (owner === 'deployment' ? phase !== 'active' : owner === 'statefulset' && phase === 'gone')
  );
}

function updateOf(context: Context): PodUpdate {
  const { node, template, phase, running } = context;
  const uid = uidOf(context);
  return {
    uid,
    node: node ?? '',
    volumes: template.volumes,
    phase,
    running,
    needsReplacement: needsReplacement(context),
  };
}

const WATCH_DETAILS = { active: 'added', terminating: 'deleting', terminated: 'terminated', gone: 'deleted' };

function createMachine({ ms, csi, finishesDeletedPods }: Config) {
  const notifyKubelet = (context: Context) => {
    const { pod, node, phase } = context;
    if (node === null) return [];
    // To the kubelet, both phases say the same thing: deletion is requested.
    const detail = WATCH_DETAILS[phase === 'terminated' ? 'terminating' : phase];
    const route = watched({ actor: 'kubelet', kind: 'pod-update', pod, node, detail }, `pods of ${node}`);
    return send(
      toKubelet.podWorker(uidOf(context), node),
      { type: 'POD', pod: updateOf(context) },
      ms.watchLatency,
      route,
    );
  };
  return setup({
    types: {} as { context: Context; input: { pod: string }; events: PodEvent },
    guards: {
      thisPod: ({ context, event }) =>
        has(event, 'uid') && (event.uid === null || event.uid === uidOf(context)),
      forceDeleted: ({ context, event }) =>
        event.type === 'DELETE' && event.force && (event.uid === null || event.uid === uidOf(context)),
      finishes: ({ context, event }) =>
        finishesDeletedPods && event.type === 'STATUS' && event.uid === uidOf(context) && event.ended,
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
              generation: context.generation + 1,
              template: event.template,
              node: null,
              phase: 'active',
              hasRun: false,
              finished: false,
              replaced: false,
            }
          : {},
      ),
      enter: assign((_, phase: PodPhase) => ({ phase })),
      freeAttachSlots: () => (csi ? tell(toScheduler.scheduler(), { type: 'ROOM_MADE' }) : []),
      askScheduler: ({ context: { pod, template } }) =>
        tell(toScheduler.scheduler(), { type: 'PLACE', pod, template }),
      notifyKubelet: ({ context }) => notifyKubelet(context),
      notifyController({ context }) {
        const detail = WATCH_DETAILS[context.phase];
        const route = watched({ actor: 'controller', kind: 'pod-update', pod: context.pod, detail }, 'pods');
        return send(
          toManager.podLifecycle(uidOf(context)),
          { type: 'POD', pod: updateOf(context) },
          ms.watchLatency,
          route,
        );
      },
      createReplacement({ context: { pod, node, template } }) {
        const keepsName = template.owner === 'statefulset';
        const name = keepsName ? pod : replacementName(pod, template.replacements);
        const replacements = keepsName ? 0 : template.replacements + 1;
        return [
          note({ kind: 'pod-replaced', pod, by: name }),
          tell(toApi.pod(name), {
            type: 'CREATE',
            template: { ...template, pinnedTo: null, movingFrom: node, replacements },
          }),
        ];
      },
    },
    delays: { schedule: ms.watchLatency },
  }).createMachine({
    id: 'pod',
    context: ({ input }) => ({
      ...input,
      generation: 0,
      template: NO_TEMPLATE,
      node: null,
      phase: 'gone',
      running: false,
      hasRun: false,
      finished: false,
      replaced: false,
    }),
    initial: 'absent',
    on: {
      REPLACE: { guard: 'ownerIsShort', actions: [assign({ replaced: true }), 'createReplacement'] },
      LIST_FOR_CONTROLLER: {
        guard: ({ context }) =>
          (context.node !== null && context.phase !== 'gone') || needsReplacement(context),
        actions: ({ context }) =>
          tell(toManager.podLifecycle(uidOf(context)), { type: 'POD', pod: updateOf(context) }),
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
            entry: 'askScheduler',
            on: {
              NODE_AVAILABLE: {
                target: 'queued',
                actions: ({ context: { pod } }) => note({ kind: 'requeued', pod }),
              },
              STILL_NO_NODE: { actions: 'askScheduler' },
            },
          },
        },
      },
      scheduled: {
        initial: 'pending',
        on: {
          DELETE: { guard: 'forceDeleted', target: 'removing' },
          STATUS: [
            { guard: 'finishes', actions: [assign({ running: false, finished: true }), 'freeAttachSlots'] },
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
        },
      },
      removing: {
        entry: [
          { type: 'enter', params: 'gone' },
          assign({ running: false }),
          'notifyController',
          'notifyKubelet',
          'freeAttachSlots',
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
    timers: { schedule: ({ pod }) => flexible({ actor: 'api', kind: 'schedule', pod }) },
    view({ context }) {
      const { pod, node, phase, running, hasRun, finished, template } = context;
      const { volumes, owner } = template;
      return { of: 'pod', pod, uid: uidOf(context), node, volumes, owner, phase, running, hasRun, finished };
    },
  });
}
