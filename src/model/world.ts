import type { NodeSpec, Scenario, VolumeSpec } from '../scenario/types.ts';
import { Ledger } from './cloud/ledger.ts';
import { TokenBuckets } from './cloud/token-buckets.ts';
import { CrossRequestDelay } from './controller/aws/cross-request-delay.ts';
import { Listers } from './csi/listers.ts';
import { ActiveFaults } from './fault.ts';
import type { View } from './views.ts';
import type { Moment } from './wiring.ts';

const DEFAULT_ZONE = 'us-east-1a';

/** The nodes of time 0, then those that actions add. */
export function allNodes({ nodes, actions }: Scenario): NodeSpec[] {
  const added = actions.flatMap((action) =>
    action.do === 'add-node' ? [{ ...action, name: action.node }] : [],
  );
  return [...nodes, ...added].filter(
    (node, index, all) => all.findIndex(({ name }) => name === node.name) === index,
  );
}

function required<Value>(values: ReadonlyMap<string, Value>, name: string): Value {
  const value = values.get(name);
  if (value === undefined) throw new Error(`The scenario has nothing called ${name}`);
  return value;
}

/**
 * The plain data beside the machines: the hardware of the scenario, and whatever needs a clock. Machines get it
 * only as facts on a message, which keeps their own states few and cacheable.
 */
export class World {
  readonly seed: number;
  readonly nodeNames: readonly string[];
  /** Null if there are so many that no outage of the listed nodes changes how the cluster evicts. */
  readonly otherNodes: number | null;
  readonly faults: ActiveFaults;
  readonly ledger = new Ledger();
  readonly buckets = new TokenBuckets();
  /** When each wait began whose checks are idle until something changes. */
  readonly waitStartedMs = new Map<string, number>();
  readonly listers = new Listers();
  crossRequestDelay = new CrossRequestDelay(0);
  readonly #scenario: Scenario;
  readonly #nodes: ReadonlyMap<string, NodeSpec>;
  readonly #volumes: ReadonlyMap<string, VolumeSpec>;
  readonly #firstHolders: ReadonlyMap<string, string>;

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
    this.seed = scenario.seed;
    this.#nodes = new Map(allNodes(scenario).map((node) => [node.name, node]));
    this.nodeNames = [...this.#nodes.keys()];
    this.otherNodes = scenario.otherNodes ?? null;
    this.#volumes = new Map(scenario.volumes.map((volume) => [volume.name, volume]));
    this.#firstHolders = new Map(
      scenario.pods.flatMap((pod) => pod.volumes.map((volume) => [volume, pod.node])),
    );
    this.faults = new ActiveFaults(scenario.faults);
  }

  node(name: string): NodeSpec {
    return required(this.#nodes, name);
  }

  volume(name: string): VolumeSpec {
    return required(this.#volumes, name);
  }

  nodeZone(name: string): string {
    return this.node(name).zone ?? DEFAULT_ZONE;
  }

  nodesIn(zone: string): string[] {
    return this.nodeNames.filter((node) => this.nodeZone(node) === zone);
  }

  volumeZone(name: string): string {
    const home = this.#firstHolders.get(name) ?? this.nodeNames[0];
    return this.volume(name).zone ?? (home === undefined ? DEFAULT_ZONE : this.nodeZone(home));
  }

  observe(view: View, moment: Moment): void {
    if (view.of === 'volume') this.ledger.recordVolume(view.volume, view.record, moment.nowMs);
    else if (view.of === 'instance')
      this.ledger.recordInstance(view.node, view.state, view.unreleased, moment.nowMs);
    else if (view.of === 'controller') this.crossRequestDelay = new CrossRequestDelay(moment.nowMs);
    else if (view.of === 'fault') this.#setFault(view.index, view.active, moment);
    else this.listers.observe(view);
  }

  #setFault(index: number, active: boolean, moment: Moment): void {
    this.faults.set(index, active);
    if (this.#scenario.faults[index]?.kind !== 'account-load') return;
    moment.stayAwakeUntil(this.buckets.setLoad(this.faults.accountLoads(), moment.nowMs));
  }
}
