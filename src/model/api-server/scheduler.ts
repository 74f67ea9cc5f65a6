import { assign, setup } from 'xstate';
import { to } from '../addresses.ts';
import { attachLimitOf } from '../cloud/call-facts.ts';
import { withMember } from '../lists.ts';
import { defineActor, note, tell, tellAll } from '../wiring.ts';
import type { PodTemplate } from './pod.ts';

export type NodeAvailability = 'missing' | 'unschedulable' | 'schedulable';

export type SchedulerEvent =
  | {
      type: 'PLACE';
      pod: string;
      template: PodTemplate;
      zones?: readonly string[];
      fullNodes?: readonly string[];
    }
  | { type: 'POD_LEFT' }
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

function chooseNode({ nodes, deletedClaims }: Context, event: SchedulerEvent): string | undefined {
  if (event.type !== 'PLACE') return undefined;
  const { volumes, pinnedTo, movingFrom } = event.template;
  if (volumes.some((volume) => deletedClaims.includes(volume))) return undefined;
  if (pinnedTo !== null)
    return nodes.find((each) => each.node === pinnedTo && each.availability !== 'missing')?.node;
  const fitting = nodes.filter(
    (each) =>
      each.availability === 'schedulable' &&
      !event.fullNodes?.includes(each.node) &&
      (event.zones ?? []).every((zone) => zone === each.zone),
  );
  return (fitting.find(({ node }) => node !== movingFrom) ?? fitting[0])?.node;
}

const machine = setup({
  types: {} as { context: Context; input: Pick<Context, 'nodes'>; events: SchedulerEvent },
  guards: { someNodeFits: ({ context, event }) => chooseNode(context, event) !== undefined },
}).createMachine({
  id: 'scheduler',
  context: ({ input }) => ({ ...input, deletedClaims: [] }),
  initial: 'watching',
  states: {
    watching: {
      on: {
        PLACE: [
          {
            guard: 'someNodeFits',
            actions: ({ context, event }) =>
              tell(to.pod(event.pod), { type: 'BIND', node: chooseNode(context, event) ?? '' }),
          },
          { actions: ({ event }) => note({ kind: 'unschedulable', pod: event.pod }) },
        ],
        NODE: {
          actions: [
            assign({
              nodes: ({ context, event: { node, availability } }) =>
                context.nodes.map((each) => (each.node === node ? { ...each, availability } : each)),
            }),
            ({ event }) =>
              event.availability === 'missing' ? [] : tellAll(to.pod, { type: 'NODE_AVAILABLE' }),
          ],
        },
        POD_LEFT: { actions: () => tellAll(to.pod, { type: 'NODE_AVAILABLE' }) },
        CLAIM_DELETED: {
          actions: assign({
            deletedClaims: ({ context, event }) => withMember(context.deletedClaims, event.volume),
          }),
        },
      },
    },
  },
});

function isPlace(message: { readonly type: string }): message is Extract<SchedulerEvent, { type: 'PLACE' }> {
  return message.type === 'PLACE';
}

/** Only as much of a scheduler as volumes need: the first Ready node in their zone, and another one for a move. */
export function schedulerActor() {
  return defineActor(to.scheduler, {
    machine,
    input: (_, world) => ({
      nodes: world.nodeNames.map((node) => ({
        node,
        zone: world.nodeZone(node),
        availability: 'missing' as const,
      })),
    }),
    facts(message, _, world) {
      if (!isPlace(message)) return undefined;
      const { volumes } = message.template;
      // The limit comes from CSINode, so a node whose plugin has yet to register seems to have none.
      const isFull = (node: string) =>
        world.listers.hasCsiNode(node) &&
        world.listers.exceeds(node, volumes, attachLimitOf(world.node(node)));
      return {
        zones: volumes.map((volume) => world.volumeZone(volume)),
        fullNodes: world.nodeNames.filter(isFull),
      };
    },
  });
}
