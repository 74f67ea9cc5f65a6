import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import { podName } from '../api-server/pod-identity.ts';
import type { PodUpdate } from '../api-server/pod.ts';
import type { Config } from '../config.ts';
import { every, flexible, timer } from '../events.ts';
import { CONTROLLER_PROCESS, defineActor, send, tell } from '../wiring.ts';
import type { NodeStanding } from './node-lifecycle.ts';

export type PodLifecycleEvent =
  { type: 'POD'; pod: PodUpdate } | { type: 'NODE'; node: string; standing: NodeStanding };

interface Context {
  readonly uid: string;
  readonly node: string | null;
  readonly standing: NodeStanding;
  readonly askedForReplacement: boolean;
}

const DEFAULT_TOLERATION_MS = 300_000;
const POD_GC_TICK = every(20_000);

function createMachine(config: Config) {
  const { on, ms } = config;
  const standingIs = (standing: NodeStanding) => {
    return ({ context }: { context: Context }) => context.standing === standing;
  };
  return setup({
    types: {} as { context: Context; input: { uid: string }; events: PodLifecycleEvent },
    guards: {
      podGone: ({ event }) => event.type === 'POD' && event.pod.phase === 'gone',
      itsNodeChanged: ({ context, event }) =>
        event.type === 'NODE' && event.node === context.node && event.standing !== context.standing,
      nodeUnreachable: standingIs('unreachable'),
      nodeEvicting: standingIs('evicting'),
      nodeMissing: standingIs('missing'),
      nodeOutOfService: standingIs('outOfService'),
      forceDeletesOnLostNode: () => !on['no-force-delete-on-lost-node'],
    },
    actions: {
      informHandlers({ context: { uid, node, askedForReplacement }, event }) {
        if (event.type !== 'POD') return [];
        const { pod } = event;
        const name = podName(uid);
        const route = flexible({ actor: 'api', kind: 'replace-pod', pod: name });
        const replaces = pod.needsReplacement && !askedForReplacement;
        return [
          ...pod.volumes.flatMap((volume) => [
            tell(to.desiredState(volume), event),
            tell(to.claimInformer(volume), event),
          ]),
          ...(node === null && pod.phase !== 'gone'
            ? [tell(to.nodeLifecycle(pod.node), { type: 'ASK_STANDING', uid })]
            : []),
          ...(replaces ? [send(to.pod(name), { type: 'REPLACE', uid }, ms.apiLatency, route)] : []),
        ];
      },
      cache: assign(({ context, event }) =>
        event.type === 'POD'
          ? {
              node: event.pod.node,
              askedForReplacement: context.askedForReplacement || event.pod.needsReplacement,
            }
          : {},
      ),
      deletePod({ context: { uid } }, force: boolean) {
        const pod = podName(uid);
        const route = flexible({ actor: 'api', kind: 'delete-pod', pod, detail: force ? 'force' : 'evict' });
        return send(to.pod(pod), { type: 'DELETE', uid, force }, ms.apiLatency, route);
      },
    },
    delays: {
      toleration: DEFAULT_TOLERATION_MS,
      gracePeriod: ms.podGracePeriod,
      orphanCheck: config.orphanQuarantineMs,
      podGc: 0,
    },
  }).createMachine({
    id: 'podLifecycle',
    context: ({ input }) => ({ ...input, node: null, standing: 'ready', askedForReplacement: false }),
    initial: 'exists',
    states: {
      exists: {
        initial: 'judging',
        on: {
          POD: [
            { guard: 'podGone', target: 'gone', actions: 'informHandlers' },
            { actions: ['informHandlers', 'cache'] },
          ],
          NODE: {
            guard: 'itsNodeChanged',
            target: '.judging',
            actions: assign({ standing: ({ event }) => event.standing }),
          },
        },
        states: {
          judging: {
            always: [
              { guard: 'nodeUnreachable', target: 'tolerating' },
              { guard: 'nodeEvicting', target: 'evicted' },
              { guard: 'nodeOutOfService', target: 'outOfService' },
              { guard: 'nodeMissing', target: 'orphaned' },
              { target: 'leftAlone' },
            ],
          },
          leftAlone: {},
          tolerating: { after: { toleration: 'evicted' } },
          // From 1.5 an evicted pod stays until its kubelet confirms, and so goes on holding its volumes.
          evicted: {
            entry: { type: 'deletePod', params: false },
            always: { guard: 'forceDeletesOnLostNode', target: 'inGracePeriod' },
          },
          inGracePeriod: { after: { gracePeriod: 'forceDeleted' } },
          outOfService: { entry: { type: 'deletePod', params: false }, after: { podGc: 'forceDeleted' } },
          orphaned: { after: { orphanCheck: 'forceDeleted' } },
          forceDeleted: { entry: { type: 'deletePod', params: true } },
        },
      },
      gone: {},
    },
  });
}

/** What the controllers do about one pod: pass it to the volume handlers, replace it, evict it or collect it. */
export function podLifecycleActor(config: Config) {
  return defineActor(to.podLifecycle, {
    machine: createMachine(config),
    input: ([uid]) => ({ uid }),
    process: () => CONTROLLER_PROCESS,
    timer(name, { context }) {
      const pod = podName(context.uid);
      if (name === 'toleration') return timer({ actor: 'controller', kind: 'evict', pod });
      const about = { actor: 'controller', kind: 'force-delete', pod } as const;
      if (name === 'gracePeriod') return timer({ ...about, detail: 'grace-period' });
      if (name === 'podGc') return timer({ ...about, detail: 'out-of-service' }, POD_GC_TICK);
      return timer({ ...about, detail: 'orphan' }, every(config.orphanCheckPeriodMs));
    },
  });
}
