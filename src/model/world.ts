import type { Tick } from '../engine/outputs.ts';
import { allNodes, allPods, allVolumes } from '../scenario/inventory.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { NodeSpec, Scenario, VolumeSpec, WorkloadSpec } from '../scenario/types.ts';
import type { View } from './components.ts';
import { configOf } from './config.ts';
import { loopOf } from './events.ts';
import { Listers } from './listers.ts';
import { phased } from './phases.ts';
import type { CloudState } from './providers/cloud.ts';
import { ActiveFaults } from './script/fault.ts';
import type { Moment } from './wiring.ts';
import { firstStateOf } from './api-server/claim.ts';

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
  readonly usesCsi: boolean;
  readonly nodeNames: readonly string[];
  /** Null if there are so many that no outage of the listed nodes changes how the cluster evicts. */
  readonly otherNodes: number | null;
  readonly faults: ActiveFaults;
  readonly cloud: CloudState;
  /** When each wait began whose checks are idle until something changes. */
  readonly waitStartedMs = new Map<string, number>();
  readonly listers = new Listers();

  readonly #defaultZone: string;
  readonly #heartbeat: Tick;
  readonly #scenario: Scenario;
  readonly #nodes: ReadonlyMap<string, NodeSpec>;
  readonly #volumes: ReadonlyMap<string, VolumeSpec>;
  readonly #firstHolders: ReadonlyMap<string, string>;

  constructor(scenario: Scenario) {
    const { cloud, ms, csi } = configOf(scenario);
    this.#defaultZone = cloud.defaultZone;
    this.usesCsi = csi !== null;
    this.cloud = cloud.createState(allVolumes(scenario));
    this.#heartbeat = loopOf('statusUpdate', ms);
    this.#scenario = scenario;
    this.seed = scenario.seed;
    this.#nodes = new Map(allNodes(scenario).map((node) => [node.name, node]));
    this.nodeNames = [...this.#nodes.keys()];
    this.otherNodes = scenario.otherNodes ?? null;
    this.#volumes = new Map(allVolumes(scenario).map((volume) => [volume.name, volume]));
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

  workload(name: string): WorkloadSpec {
    return this.#scenario.workloads.find((each) => each.name === name) ?? { name, strategy: 'RollingUpdate' };
  }

  /** The names of a workload's pods, in the order of the numbers that end them, and else in the scenario's. */
  podsOf(workload: string): string[] {
    const ordinal = (name: string) => Number(/\d+$/.exec(name)?.[0] ?? 0);
    const names = allPods(this.#scenario).flatMap((pod) => (pod.workload === workload ? [pod.name] : []));
    return names.toSorted((a, b) => ordinal(a) - ordinal(b));
  }

  /** Its claim does not exist yet, or has no PV bound to it, so nothing can tell which disk it is. */
  isUnbound(volume: string): boolean {
    const { phase } = this.listers.claim(volume) ?? firstStateOf(this.volume(volume));
    return phase === 'none' || phase === 'Pending';
  }

  get isAtLimit(): boolean {
    return this.listers.mostFailedSuccessors >= LIMITS.failedSuccessors;
  }

  nodeZone(name: string): string {
    return this.node(name).zone ?? this.#defaultZone;
  }

  nodesIn(zone: string): string[] {
    return this.nodeNames.filter((node) => this.nodeZone(node) === zone);
  }

  volumeZone(name: string): string {
    const home = this.#firstHolders.get(name) ?? this.nodeNames[0];
    return (
      this.listers.zoneOf(name) ??
      this.volume(name).zone ??
      (home === undefined ? this.#defaultZone : this.nodeZone(home))
    );
  }

  /** How long ago a running kubelet last showed that it is alive. */
  sinceHeartbeatMs(node: string, nowMs: number): number {
    const { periodMs, phaseMs } = phased(this.#heartbeat, node, this.#scenario);
    return (((nowMs - phaseMs) % periodMs) + periodMs) % periodMs;
  }

  observe(view: View, moment: Moment): void {
    if (view.of === 'fault') this.faults.set(view.index, view.active);
    this.listers.observe(view, moment.nowMs);
    this.cloud.observe(view, this, moment);
  }
}
