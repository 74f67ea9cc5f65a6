import { and, assign, setup } from 'xstate';
import { podName } from '../api-server/pod-identity.ts';
import type { PodUpdate } from '../api-server/pod-update.ts';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { loopOf, timer } from '../events.ts';
import { withItem } from '../lists.ts';
import { CONTROLLER_PROCESS, note, tell } from '../wiring.ts';
import { toController } from './addresses.ts';

export type DesiredStateEvent = { type: 'POD'; pod: PodUpdate } | { type: 'CLAIM_GONE' | 'CLAIM_BOUND' };

export interface DesiredPod {
  readonly uid: string;
  readonly node: string;
  /** The Pod object is gone, but its removal was skipped. */
  readonly deleted: boolean;
}

interface Context {
  readonly volume: string;
  readonly pods: readonly DesiredPod[];
  /** Pods that it could not add, because the claim is not bound, or the volume is migrated and their node has no driver. */
  readonly skipped: readonly DesiredPod[];
}

/** `listPodsRetryDuration`. */
const ADD_PODS_PERIOD_MS = 180_000;

const SKIP_REMOVAL = [{ type: 'record', params: 'deleted' }, 'reportRemovalSkipped'] as const;

function createMachine({ on }: Config) {
  return setup({
    types: {} as {
      context: Context;
      input: { volume: string };
      events: DesiredStateEvent & { unresolvedOn?: readonly string[] };
    },
    guards: {
      podReleasesVolume: ({ event }) =>
        event.type === 'POD' &&
        (event.pod.phase === 'gone' ||
          (['terminated', 'failed'].includes(event.pod.phase) && on['detach-terminated-pods'])),
      desiredPodDeleted: ({ context, event }) =>
        event.type === 'POD' &&
        event.pod.phase === 'gone' &&
        context.pods.some(({ uid }) => uid === event.pod.uid),
      cannotResolveVolume: ({ event }) =>
        event.type === 'POD' && event.unresolvedOn?.includes(event.pod.node) === true,
      hasSkippedPods: ({ context }) => context.skipped.length > 0,
      holdsDeletedPods: ({ context }) => context.pods.some(({ deleted }) => deleted),
    },
    actions: {
      record: assign(({ context, event }, entry: 'live' | 'deleted' | 'none') => {
        if (event.type !== 'POD') return {};
        const { uid, node } = event.pod;
        return {
          skipped: withItem(context.skipped, 'uid', uid, null),
          pods: withItem(
            context.pods,
            'uid',
            uid,
            entry === 'none' ? null : { uid, node, deleted: entry === 'deleted' },
          ),
        };
      }),
      reportRemovalSkipped: ({ event }) =>
        event.type === 'POD' ? note({ kind: 'pod-removal-skipped', pod: podName(event.pod.uid) }) : [],
      skip: assign(({ context: { pods, skipped }, event }) => {
        if (event.type !== 'POD' || pods.some(({ uid }) => uid === event.pod.uid)) return {};
        const { uid, node, phase } = event.pod;
        const isWanting = phase === 'active' || phase === 'terminating';
        return { skipped: withItem(skipped, 'uid', uid, isWanting ? { uid, node, deleted: false } : null) };
      }),
      addSkippedPods: assign(({ context: { pods, skipped }, event: { unresolvedOn = [] } }) => ({
        pods: skipped.reduce(
          (all, pod) => (unresolvedOn.includes(pod.node) ? all : withItem(all, 'uid', pod.uid, pod)),
          pods,
        ),
        skipped: skipped.filter(({ node }) => unresolvedOn.includes(node)),
      })),
      dropDeletedPods: assign({ pods: ({ context }) => context.pods.filter(({ deleted }) => !deleted) }),
    },
    delays: { populatorPass: 0, addingPass: 0 },
  }).createMachine({
    id: 'desired',
    context: ({ input }) => ({ ...input, pods: [], skipped: [] }),
    type: 'parallel',
    states: {
      handlers: {
        initial: 'followingPods',
        states: {
          followingPods: {
            on: {
              POD: [
                { guard: and(['cannotResolveVolume', 'desiredPodDeleted']), actions: SKIP_REMOVAL },
                { guard: 'cannotResolveVolume', actions: 'skip' },
                { guard: 'podReleasesVolume', actions: { type: 'record', params: 'none' } },
                { actions: { type: 'record', params: 'live' } },
              ],
              CLAIM_BOUND: { actions: 'addSkippedPods' },
              CLAIM_GONE: { target: 'claimUnresolvable', actions: assign({ skipped: [] }) },
            },
          },
          // ProcessPodVolumes has to get from the claim to the PV, and silently skips the pod if it cannot.
          claimUnresolvable: { on: { POD: { guard: 'desiredPodDeleted', actions: SKIP_REMOVAL } } },
        },
      },
      removeDeletedPods: {
        initial: 'idle',
        states: {
          idle: { always: { guard: 'holdsDeletedPods', target: 'awaitingPopulator' } },
          awaitingPopulator: { after: { populatorPass: { target: 'idle', actions: 'dropDeletedPods' } } },
        },
      },
      addActivePods: {
        initial: 'idle',
        states: {
          idle: { always: { guard: 'hasSkippedPods', target: 'awaitingPopulator' } },
          awaitingPopulator: { after: { addingPass: { target: 'idle', actions: 'addSkippedPods' } } },
        },
      },
    },
  });
}

/** One volume's part of the controller's desired state of world: the pods that want it, and their nodes. */
export function desiredStateActor(config: Config) {
  const tick = loopOf('populator', config.ms);
  return defineActor(toController.desiredState, createMachine(config), {
    input: ([volume]) => ({ volume }),
    process: () => CONTROLLER_PROCESS,
    timers: {
      populatorPass: ({ volume }) => timer({ actor: 'controller', kind: 'populate', volume }, tick),
      addingPass: ({ volume }) =>
        timer(
          { actor: 'controller', kind: 'populate', volume, detail: 'add' },
          { ...tick, periodMs: ADD_PODS_PERIOD_MS },
        ),
    },
    facts: {
      unresolvedOn(_, [volume], world) {
        if (world.isUnbound(volume)) return world.nodeNames;
        // `isCSIMigrationSupportedOnNode` fails for these, and the pod is passed over: kubernetes#115297.
        const needsDriver =
          config.csi !== null &&
          !config.on['migration-ignores-driver'] &&
          world.volume(volume).migrated === true;
        return needsDriver && world.nodeNames.filter((node) => !world.listers.hasCsiNode(node));
      },
    },
    shares: ({ context: { volume, pods } }) => [
      tell(toController.reconciler(volume), {
        type: 'WANTED',
        nodes: [...new Set(pods.map(({ node }) => node))],
      }),
    ],
    view: ({ context }) => ({ of: 'desired', ...context }),
  });
}
