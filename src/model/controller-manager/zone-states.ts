import { assign, setup } from 'xstate';
import { defineActor } from '../define-actor.ts';
import { CONTROLLER_PROCESS, tell, tellAll, tellLast } from '../wiring.ts';
import { toManager } from './addresses.ts';
import type { EvictionPace } from './eviction-queue.ts';

export type ZoneStatesEvent =
  { type: 'NODE'; node: string; condition: NodeCondition } | { type: 'HANDLE_DISRUPTION' };

type NodeCondition = 'ready' | 'notReady' | 'missing';

export interface Zone {
  readonly zone: string;
  readonly nodes: readonly { readonly node: string; readonly condition: NodeCondition }[];
  /** Its share of the scenario's `otherNodes`, which are always Ready. */
  readonly others: number;
}

interface Context {
  readonly zones: readonly Zone[];
}

const UNHEALTHY_ZONE_THRESHOLD = 0.55;
const LARGE_CLUSTER_SIZE_THRESHOLD = 50;

function count({ nodes, others }: Zone) {
  const having = (wanted: NodeCondition) => nodes.filter(({ condition }) => condition === wanted).length;
  return { ready: having('ready') + others, notReady: having('notReady') };
}

/** `ComputeZoneState` and `ReducedQPSFunc`. A zone with no Ready node at all keeps the normal rate. */
function paceOf(zone: Zone): EvictionPace {
  const { ready, notReady } = count(zone);
  const size = ready + notReady;
  if (ready === 0 || notReady <= 2 || notReady / size < UNHEALTHY_ZONE_THRESHOLD) return 'normal';
  return size > LARGE_CLUSTER_SIZE_THRESHOLD ? 'reduced' : 'zone-disrupted';
}

function noNodeIsReady({ zones }: Context): boolean {
  const counts = zones.map(count);
  return counts.every(({ ready }) => ready === 0) && counts.some(({ notReady }) => notReady > 0);
}

const machine = setup({
  types: {} as { context: Context; input: Context; events: ZoneStatesEvent },
  guards: {
    noNodeIsReady: ({ context }) => noNodeIsReady(context),
    someNodeIsReady: ({ context }) => !noNodeIsReady(context),
  },
  actions: {
    cacheNode: assign(({ context, event }) => ({
      zones: context.zones.map((zone) => ({
        ...zone,
        nodes: zone.nodes.map((each) =>
          event.type === 'NODE' && each.node === event.node ? { ...each, condition: event.condition } : each,
        ),
      })),
    })),
    // A starting controller lists its nodes one by one, and must not judge the cluster by the first.
    finishPass: () => tellLast(toManager.zoneStates(), { type: 'HANDLE_DISRUPTION' }),
    setLimiters: ({ context }) =>
      context.zones.map((zone) =>
        tell(toManager.evictionQueue(zone.zone), { type: 'PACE', pace: paceOf(zone) }),
      ),
    stopAllEvictions: ({ context }) =>
      context.zones.map(({ zone }) =>
        tell(toManager.evictionQueue(zone), { type: 'PACE', pace: 'cluster-disrupted' }),
      ),
    removeTaints: () => tellAll(toManager.nodeLifecycle, { type: 'MARK_REACHABLE' }),
    resetProbeTimestamps: () => tellAll(toManager.nodeLifecycle, { type: 'DISRUPTION_ENDED' }),
  },
}).createMachine({
  id: 'zoneStates',
  context: ({ input }) => ({ ...input }),
  initial: 'normal',
  on: { NODE: { actions: ['cacheNode', 'finishPass'] } },
  states: {
    normal: {
      on: {
        HANDLE_DISRUPTION: [
          { guard: 'noNodeIsReady', target: 'fullDisruption', actions: ['stopAllEvictions', 'removeTaints'] },
          { actions: 'setLimiters' },
        ],
      },
    },
    fullDisruption: {
      on: {
        HANDLE_DISRUPTION: {
          guard: 'someNodeIsReady',
          target: 'normal',
          actions: ['resetProbeTimestamps', 'setLimiters'],
        },
      },
    },
  },
});

/** The node controller's `handleDisruption`: it slows or stops evictions when much of the cluster is NotReady. */
export function zoneStatesActor() {
  return defineActor(toManager.zoneStates, machine, {
    input(_, world) {
      const names = [...new Set(world.nodeNames.map((node) => world.nodeZone(node)))];
      return {
        zones: names.map((zone, index) => ({
          zone,
          nodes: world.nodesIn(zone).map((node) => ({ node, condition: 'missing' as const })),
          // They are dealt out over the zones in turn.
          others: Math.ceil(Math.max(0, (world.otherNodes ?? 0) - index) / names.length),
        })),
      };
    },
    process: () => CONTROLLER_PROCESS,
  });
}
