import { assign, setup } from 'xstate';
import type { PodTemplate } from '../../scenario/pod-template.ts';
import { toApi } from '../api-server/addresses.ts';
import { awaitsConsumer, firstStateOf } from '../api-server/claim.ts';
import type { Config } from '../config.ts';
import { defineActor, type ReadOnly } from '../define-actor.ts';
import { withMember } from '../lists.ts';
import { note, tell, tellAll } from '../wiring.ts';
import type { World } from '../world.ts';
import { toScheduler } from './addresses.ts';

export type NodeAvailability =
  | 'missing'
  | 'not-ready'
  | 'out-of-service'
  | 'impaired'
  | 'disrupted'
  | 'cordoned'
  | 'agent-not-ready'
  | 'schedulable';

/** Why a node cannot take a pod. */
export interface Rejection {
  readonly node: string;
  readonly reason: Exclude<NodeAvailability, 'schedulable'> | 'zone' | 'full' | 'not-selected';
}

/** A claim that has no PV yet. */
interface Unbound {
  readonly volume: string;
  readonly state: 'absent' | 'immediate' | 'awaits-consumer';
  readonly selectedNode: string | null;
}

/** Why a pod has no node: a deleted claim or PV, a claim that is not bound, or else each node that was considered. */
export interface Unschedulable {
  readonly lostVolume: string | null;
  readonly unbound: Unbound | null;
  readonly rejections: readonly Rejection[];
}

export type SchedulerEvent =
  | { type: 'PLACE'; pod: string; template: PodTemplate; assumedNode: string | null }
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
  /** Until a pod has been left unscheduled there is none to requeue, and a large cluster is spared a call to every pod. */
  readonly hasLeftPodWaiting: boolean;
}

type Facts = { zones?: readonly string[]; fullNodes?: readonly string[]; unbound?: readonly Unbound[] };
type Place = Extract<SchedulerEvent, { type: 'PLACE' }> & Facts;

function namedNodeOf({ assumedNode, template }: Place): string | null {
  return assumedNode ?? template.pinnedTo;
}

function rejectionBy(
  { node, zone, availability }: Context['nodes'][number],
  place: Place,
): Rejection['reason'] | null {
  if (availability === 'missing') return 'missing';
  // A pod that names its node does not pass through the scheduler's filters.
  if (namedNodeOf(place) !== null) return null;
  if (place.zones?.some((wanted) => wanted !== zone)) return 'zone';
  if (availability !== 'schedulable') return availability;
  if (place.unbound?.some(({ selectedNode }) => (selectedNode ?? node) !== node)) return 'not-selected';
  return place.fullNodes?.includes(node) ? 'full' : null;
}

function decide({ nodes, deletedClaims }: Context, place: Place): { node: string } | Unschedulable {
  const { volumes, movingFrom } = place.template;
  const pinnedTo = namedNodeOf(place);
  const lostVolume = volumes.find((volume) => deletedClaims.includes(volume));
  if (lostVolume !== undefined) return { lostVolume, unbound: null, rejections: [] };
  const unbound = place.unbound?.find(({ state }) => state !== 'awaits-consumer');
  if (unbound) return { lostVolume: null, unbound, rejections: [] };
  const judged = nodes
    .filter(({ node }) => pinnedTo === null || node === pinnedTo)
    .map((each) => ({ node: each.node, reason: rejectionBy(each, place) }));
  const fitting = judged.filter(({ reason }) => reason === null);
  const chosen = fitting.find(({ node }) => node !== movingFrom) ?? fitting[0];
  if (chosen) return { node: chosen.node };
  return {
    lostVolume: null,
    unbound: null,
    rejections: judged.flatMap(({ node, reason }) => (reason ? [{ node, reason }] : [])),
  };
}

function coarsely(availability: NodeAvailability | undefined): string | undefined {
  return availability === 'missing' || availability === 'schedulable' ? availability : 'unschedulable';
}

const machine = setup({
  types: {} as { context: Context; input: Pick<Context, 'nodes'>; events: SchedulerEvent & Facts },
  guards: {
    leavesFirstPodWaiting: ({ context, event }) =>
      event.type === 'PLACE' &&
      !context.hasLeftPodWaiting &&
      (!('node' in decide(context, event)) || Boolean(event.unbound && event.unbound.length > 0)),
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
      const { pod, unbound = [] } = event;
      if (!('node' in decision)) return note({ kind: 'unschedulable', pod, ...decision });
      const [{ node }, [first]] = [decision, unbound];
      if (!first) return tell(toApi.pod(pod), { type: 'BIND', node });
      const selectedNode = first.selectedNode ?? node;
      return [
        ...unbound.map((each) =>
          tell(toApi.claim(each.volume), { type: 'SELECT_NODE', node: each.selectedNode ?? node }),
        ),
        tell(toApi.pod(pod), { type: 'ASSUME', node }),
        note({
          kind: 'unschedulable',
          pod,
          lostVolume: null,
          unbound: { ...first, selectedNode },
          rejections: [],
        }),
      ];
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
    requeuePods: ({ context }) =>
      context.hasLeftPodWaiting ? tellAll(toApi.pod, { type: 'NODE_AVAILABLE' }) : [],
    // Nothing can have made room, so this is no new attempt. It keeps the stated reasons current.
    restateReasons: ({ context }) =>
      context.hasLeftPodWaiting ? tellAll(toApi.pod, { type: 'STILL_NO_NODE' }) : [],
  },
}).createMachine({
  id: 'scheduler',
  context: ({ input }) => ({ ...input, deletedClaims: [], hasLeftPodWaiting: false }),
  initial: 'watching',
  states: {
    watching: {
      on: {
        PLACE: [
          { guard: 'leavesFirstPodWaiting', actions: [assign({ hasLeftPodWaiting: true }), 'answer'] },
          { actions: 'answer' },
        ],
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
export function schedulerActor(config: Config) {
  const unboundAmong = (volumes: readonly string[], world: ReadOnly<World>) =>
    volumes.flatMap((volume): Unbound[] => {
      const spec = world.volume(volume);
      const { claim, selectedNode = null } = { ...firstStateOf(spec), ...world.listers.claim(volume) };
      if (claim !== 'absent' && claim !== 'pending') return [];
      const state =
        claim === 'absent' ? claim : awaitsConsumer(spec, config) ? 'awaits-consumer' : 'immediate';
      // The provisioner takes back a selection whose Node is gone.
      return [
        {
          volume,
          state,
          selectedNode: selectedNode !== null && world.listers.nodeObject(selectedNode) ? selectedNode : null,
        },
      ];
    });
  return defineActor(toScheduler.scheduler, machine, {
    input: (_, world) => ({
      nodes: world.nodeNames.map((node) => ({
        node,
        zone: world.nodeZone(node),
        availability: 'missing' as const,
      })),
    }),
    facts: {
      zones(message, _, world) {
        if (message.type !== 'PLACE') return false;
        const { volumes } = message.template;
        const unbound = new Set(unboundAmong(volumes, world).map(({ volume }) => volume));
        return volumes.flatMap((volume) =>
          unbound.has(volume) ? (world.volume(volume).zone ?? []) : world.volumeZone(volume),
        );
      },
      unbound: (message, _, world) =>
        message.type === 'PLACE' &&
        message.template.pinnedTo === null &&
        unboundAmong(message.template.volumes, world),
      // The limit comes from CSINode, so a node whose plugin has yet to register seems to have none.
      fullNodes: (message, _, { nodeNames, listers }) =>
        message.type === 'PLACE' &&
        namedNodeOf(message) === null &&
        nodeNames.filter((node) =>
          listers.exceeds(node, message.template.volumes, config.on['scheduler-counts-attachments']),
        ),
    },
  });
}
