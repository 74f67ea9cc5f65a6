import { rememberLast } from '../../engine/remember.ts';
import type { Script, ScriptedEvent } from '../../engine/script.ts';
import { recordOf } from '../../scenario/actions.ts';
import { LIMITS } from '../../scenario/limits.ts';
import type { Action, FaultWindow, Scenario } from '../../scenario/types.ts';
import type { AddressOf } from '../address.ts';
import { ADDRESSES, COMPONENTS } from '../components.ts';
import type { Config } from '../config.ts';
import { flexible, watched } from '../events.ts';
import { retimeFor } from '../phases.ts';
import type { ConsoleCommand } from '../providers/cloud.ts';
import { tell, type Cluster, type Output } from '../wiring.ts';
import { toScript } from './addresses.ts';
import { timeZero } from './time-zero.ts';

type Delivery<Path extends string, To> =
  To extends AddressOf<infer Accepts, infer Names> ? readonly [Path, Readonly<Names>, Accepts] : never;
type Deliveries<Key extends string, Own> = {
  [Name in keyof Own & string]: Delivery<`${Key}.${Name}`, Own[Name]>;
}[keyof Own & string];

/** Every message that some actor takes, in the form in which an action's record gives it. */
type Effect =
  | readonly ['cloud', readonly [], ConsoleCommand]
  | {
      [Key in keyof typeof COMPONENTS]: Deliveries<Key, (typeof COMPONENTS)[Key]['addresses']>;
    }[keyof typeof COMPONENTS];

function perform(action: Action, config: Config): Output {
  const effect: Effect = recordOf(action).effect(action);
  if (effect[0] === 'cloud') return config.cloud.perform(effect[2]);
  const [path, names, message] = effect;
  const kind = ADDRESSES.get(path)?.kind;
  if (kind === undefined) throw new Error(`No component has the address ${path}`);
  return { do: 'tell', to: { kind, names }, message };
}

/** An action is named after its one subject, so that changing where a pod goes keeps the edits on its creation. */
function actionEvent(action: Action, config: Config): ScriptedEvent<Cluster> {
  const subject =
    'pod' in action
      ? { pod: action.pod }
      : 'volume' in action && !('object' in action && action.object === 'node')
        ? { volume: action.volume }
        : 'node' in action
          ? { node: action.node }
          : 'workload' in action
            ? { workload: action.workload }
            : {};
  return {
    atMs: action.atMs,
    route: flexible({ actor: 'user', kind: action.do, ...subject, action }),
    outputs: [perform(action, config)],
  };
}

function faultEdges(fault: FaultWindow, index: number): ScriptedEvent<Cluster>[] {
  const { kind, volume, node, fromMs, untilMs } = fault;
  const edge = (atMs: number, detail: string, type: 'BEGIN' | 'END') => ({
    atMs,
    route: watched({ actor: 'fault', kind, volume, node, detail, fault }, `fault ${index}`),
    outputs: [tell(toScript.fault(String(index)), { type })],
  });
  return [edge(fromMs, 'begins', 'BEGIN'), ...(untilMs === undefined ? [] : [edge(untilMs, 'ends', 'END')])];
}

const setupOf = rememberLast(
  (nodes: Scenario['nodes'], pods: Scenario['pods'], seed: number, config: Config) =>
    timeZero({ nodes, pods, seed }, config),
);

/** A fault is in force for an action that is due at its very start. */
const eventsOf = rememberLast((faults: Scenario['faults'], actions: Scenario['actions'], config: Config) =>
  [...faults.flatMap(faultEdges), ...actions.map((action) => actionEvent(action, config))].toSorted(
    (a, b) => a.atMs - b.atMs,
  ),
);

/** Turns a scenario into what the engine runs. */
export function scriptOf(scenario: Scenario, config: Config): Script<Cluster> {
  return {
    seed: scenario.seed,
    // Only the in-tree code draws device names, so with CSI all seeds share one set-up.
    setup: setupOf(scenario.nodes, scenario.pods, config.csi ? 0 : scenario.seed, config),
    events: eventsOf(scenario.faults, scenario.actions, config),
    edits: scenario.edits,
    limits: LIMITS,
    retime: retimeFor(scenario),
  };
}
