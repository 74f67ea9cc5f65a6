import { greatest, pairs } from 'd3-array';
import { simulate } from '../../../src/model/simulate.ts';
import type { Change } from '../changes.ts';
import type { ApiObject } from '../cluster/api.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { KnownPod, Workloads } from '../cluster/workloads.ts';
import { modelChanges } from '../compare/model-changes.ts';
import type { Evidence } from '../evidence.ts';
import type { Printout } from '../printouts.ts';

/** All that one performance leaves behind, but for the logs, which are files beside it. */
export interface Observations {
  /** The wall-clock time of 0 s. */
  readonly zeroMs: number;
  readonly changes: readonly Change[];
  /** By real node name. */
  readonly leaseRenewals: Readonly<Record<string, readonly number[]>>;
  readonly statusWrites: Readonly<Record<string, readonly number[]>>;
  readonly events: readonly ApiObject[];
  readonly printouts: readonly Printout[];
  readonly collected: readonly Omit<Evidence, 'logs' | 'causes'>[];
  readonly pods: readonly KnownPod[];
}

const KINDS = 'pods,pvc,pv,nodes,volumeattachments,csinodes,deployments,statefulsets,pdb';
const SHORTEST_LULL_MS = 8000;

const ASKED = [
  ...[...KINDS.split(','), 'replicasets'].flatMap((kind) => [`get ${kind}`, `describe ${kind}`]),
  ...['pods', 'nodes', 'pvc', 'pv', 'deployments', 'statefulsets'].map((kind) => `get ${kind} -o wide`),
  'get events',
  `get ${KINDS},replicasets -o yaml`,
].map((command) => command.split(' '));

/** Keeps what is not a change to a compared object: heartbeats, Events and the output of kubectl. */
export class Recorder {
  readonly #cluster: Cluster;
  readonly #workloads: Workloads;
  readonly #leaseRenewals: Record<string, number[]> = {};
  readonly #statusWrites: Record<string, number[]> = {};
  readonly #events: ApiObject[] = [];
  readonly #printouts: Printout[] = [];
  readonly #collected: Omit<Evidence, 'logs' | 'causes'>[] = [];

  constructor(cluster: Cluster, workloads: Workloads) {
    this.#cluster = cluster;
    this.#workloads = workloads;
  }

  async start(): Promise<void> {
    const { api, clock } = this.#cluster;
    await api.watch('leases', ({ metadata }, isGone) => {
      if (!isGone) (this.#leaseRenewals[metadata.name] ??= []).push(Date.now());
    });
    const heartbeats = new Map<string, string | undefined>();
    await api.watch('nodes', ({ metadata: { name }, status }) => {
      const heartbeat = status?.conditions?.[0]?.lastHeartbeatTime;
      if (heartbeats.get(name) !== heartbeat) (this.#statusWrites[name] ??= []).push(Date.now());
      heartbeats.set(name, heartbeat);
    });
    await api.watch('events', (event) => clock.nowMs >= 0 && this.#events.push(event));
  }

  /** The middle of the model's longest lull between two changes, when something is waiting. Without one, near the end. */
  bestTimeToLook(durationMs: number): number {
    const times = modelChanges(simulate(this.#cluster.scenario)).map(({ event }) => event.atMs);
    const lulls = pairs(times.filter((atMs) => atMs < durationMs));
    const [fromMs = 0, untilMs = 0] = greatest(lulls, ([from, until]) => until - from) ?? [];
    return untilMs - fromMs > 4 * SHORTEST_LULL_MS ? (fromMs + untilMs) / 2 : durationMs - SHORTEST_LULL_MS;
  }

  async look(commands: readonly (readonly string[])[] = ASKED): Promise<void> {
    const { programs, clock } = this.#cluster;
    for (const command of commands) {
      const atMs = clock.nowMs;
      this.#printouts.push({ atMs, command, ...(await programs.answerTo(command)) });
    }
  }

  /** Asks what an engineer on call would. */
  async collect(): Promise<void> {
    const { programs, clock } = this.#cluster;
    const atMs = clock.nowMs;

    const dump = await programs.kubectl(['get', KINDS, '--output=yaml']);
    const events = await programs.kubectl(['get', 'events']);

    this.#collected.push({ atMs, dump, events });
  }

  observations(changes: readonly Change[]): Observations {
    return {
      zeroMs: this.#cluster.clock.zeroMs,
      changes,
      leaseRenewals: this.#leaseRenewals,
      statusWrites: this.#statusWrites,
      events: this.#events,
      printouts: this.#printouts,
      collected: this.#collected,
      pods: [...this.#workloads.pods.values()],
    };
  }
}
