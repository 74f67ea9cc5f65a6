import { assign, setup } from 'xstate';
import { toApi } from '../api-server/addresses.ts';
import type { PodTemplate } from '../api-server/pod.ts';
import type { Config } from '../config.ts';
import { defineActor } from '../define-actor.ts';
import { withMember } from '../lists.ts';
import { note, tell, tellAll } from '../wiring.ts';
import { toScheduler } from './addresses.ts';

export type NodeAvailability = 'missing' | 'not-ready' | 'out-of-service' | 'impaired' | 'schedulable';

/** Why a node cannot take a pod. */
export interface Rejection {
  readonly node: string;
  readonly reason: Exclude<NodeAvailability, 'schedulable'> | 'zone' | 'full';
}

/** Why a pod has no node: a deleted claim or PV, or else each node that was considered. */
export interface Unschedulable {
  readonly lostVolume: string | null;
  readonly rejections: readonly Rejection[];
}

export type SchedulerEvent =
  | { type: 'PLACE'; pod: string; template: PodTemplate }
  | { type: 'ROOM_MADE' }
  | { type: 'NODE'; node: string; availability: NodeAvailability }
  | { type: 'CLAIM_DELETED'; volume: string };

interface Context {
  /** In the scenario's order. */
  readonly nodes: readonly {
    readonly node: string;
    readonly zone: string;
    readonly availability: NodeAvailability;
  }[];
  readonly deletedClaims: readonly string[];
}

type Facts = { zones?: readonly string[]; fullNodes?: readonly string[] };
type Place = Extract<SchedulerEvent, { type: 'PLACE' }> & Facts;

function rejectionBy(
  { node, zone, availability }: Context['nodes'][number],
  place: Place,
): Rejection['reason'] | null {
  if (availability === 'missing') return 'missing';
  // A pod that names its node does not pass through the scheduler's filters.
  if (place.template.pinnedTo !== null) return null;
  if (place.zones?.some((wanted) => wanted !== zone)) return 'zone';
  if (availability !== 'schedulable') return availability;
  return place.fullNodes?.includes(node) ? 'full' : null;
}

function decide({ nodes, deletedClaims }: Context, place: Place): { node: string } | Unschedulable {
  const { volumes, pinnedTo, movingFrom } = place.template;
  const lostVolume = volumes.find((volume) => deletedClaims.includes(volume));
  if (lostVolume !== undefined) return { lostVolume, rejections: [] };
  const judged = nodes
    .filter(({ node }) => pinnedTo === null || node === pinnedTo)
    .map((each) => ({ node: each.node, reason: rejectionBy(each, place) }));
  const fitting = judged.filter(({ reason }) => reason === null);
  const chosen = fitting.find(({ node }) => node !== movingFrom) ?? fitting[0];
  if (chosen) return { node: chosen.node };
  return {
    lostVolume: null,
    rejections: judged.flatMap(({ node, reason }) => (reason ? [{ node, reason }] : [])),
  };
}

function coarsely(availability: NodeAvailability | undefined): string | undefined {
  return availability === 'missing' || availability === 'schedulable' ? availability : 'unschedulable';
}

const machine = setup({
  types: {} as { context: Context; input: Pick<Context, 'nodes'>; events: SchedulerEvent & Facts },
  guards: {
    nodeMayNowFit: ({ context, event }) =>
      event.type === 'NODE' &&
      event.availability !== 'missing' &&
      coarsely(event.availability) !==
        coarsely(context.nodes.find(({ node }) => node === event.node)?.availability),
  },
  actions: {
    answer({ context, event }) {
      if (event.type !== 'PLACE') return [];
      const decision = decide(context, event);
      return 'node' in decision
        ? tell(toApi.pod(event.pod), { type: 'BIND', node: decision.node })
        : note({ kind: 'unschedulable', pod: event.pod, ...decision });
    },
    cacheNode: assign(({ context, event }) =>
      event.type === 'NODE'
        ? {
            nodes: context.nodes.map((each) =>
              each.node === event.node ? { ...each, availability: event.availability } : each,
            ),
          }
        : {},
    ),
    requeuePods: () => tellAll(toApi.pod, { type: 'NODE_AVAILABLE' }),
    // Nothing can have made room, so this is no new attempt. It keeps the stated reasons current.
    restateReasons: () => tellAll(toApi.pod, { type: 'STILL_NO_NODE' }),
  },
}).createMachine({
  id: 'scheduler',
  context: ({ input }) => ({ ...input, deletedClaims: [] }),
  initial: 'watching',
  states: {
    watching: {
      on: {
        PLACE: { actions: 'answer' },
        NODE: [
          { guard: 'nodeMayNowFit', actions: ['cacheNode', 'requeuePods'] },
          { actions: ['cacheNode', 'restateReasons'] },
        ],
        ROOM_MADE: { actions: 'requeuePods' },
        CLAIM_DELETED: {
          actions: [
            assign({
              deletedClaims: ({ context, event }) => withMember(context.deletedClaims, event.volume),
            }),
            'restateReasons',
          ],
        },
      },
    },
  },
});

/** Only as much of a scheduler as volumes need: the first Ready node in their zone, and another one for a move. */
export function schedulerActor({ on, cloud }: Config) {
  return defineActor(toScheduler.scheduler, machine, {
    input: (_, world) => ({
      nodes: world.nodeNames.map((node) => ({
        node,
        zone: world.nodeZone(node),
        availability: 'missing' as const,
      })),
    }),
    facts: {
      zones: (message, _, world) =>
        message.type === 'PLACE' && message.template.volumes.map((volume) => world.volumeZone(volume)),
      // The limit comes from CSINode, so a node whose plugin has yet to register seems to have none.
      fullNodes: (message, _, world) =>
        message.type === 'PLACE' &&
        world.nodeNames.filter(
          (node) =>
            world.listers.hasCsiNode(node) &&
            world.listers.exceeds(
              node,
              message.template.volumes,
              cloud.attachLimit(world.node(node)),
              on['scheduler-counts-attachments'],
            ),
        ),
    },
  });
}
