import { max } from 'd3-array';
import { firstTickAfter, type Retime } from '../../../src/engine/agenda.ts';
import { run } from '../../../src/engine/run.ts';
import type { Config } from '../../../src/model/config.ts';
import { flexible, type About } from '../../../src/model/events.ts';
import { scriptOf } from '../../../src/model/script/script.ts';
import { steppersFor } from '../../../src/model/simulate.ts';
import type { Trace } from '../../../src/model/trace.ts';
import type { Cluster } from '../../../src/model/wiring.ts';
import { World } from '../../../src/model/world.ts';
import type { Loop, Recording } from '../recording.ts';

/** The kubelet looks at its containers once a second, so what follows a container is that uncertain. */
export const CLOSE_CALL_MS = 1200;
/** Pod GC's quarantine and the node grace period start on a round and last whole periods, so they end in a tie with one. */
const ENDS_ON_A_ROUND = new Set<string | undefined>(['orphan', 'grace']);
/** A reflector's backoff at its cap and with all its jitter, after a handshake that timed out. */
const LONGEST_RELIST_MS = 70_000;
/** The controller's populator looks for pods to add on every third round. */
const ROUNDS_BETWEEN_ADDS = 3;
const NODE_MONITOR_PERIOD_MS = 5000;
/** The controller's longest pause between two polls of a VolumeAttachment: 7 s, and a tenth of that as jitter. */
const LONGEST_VA_POLL_MS = 7700;
const END = flexible({ actor: 'api', kind: 'get-pv', detail: 'the end of the recording' });

/** An event that the real loops leave more than one time for. */
export interface Choice {
  readonly id: string;
  readonly kind: About['kind'];
  /** The first is taken unless another is picked. */
  readonly options: readonly number[];
}

/** The rounds of a loop that logs only its starts. */
function repeated(starts: readonly number[], periodMs: number, untilMs: number): number[] {
  return starts.flatMap((startMs, index) =>
    Array.from(
      { length: Math.ceil(((starts[index + 1] ?? untilMs) - startMs) / periodMs) },
      (_, round) => startMs + round * periodMs,
    ),
  );
}

/** The real rounds of the loop that a timer of the model waits for. */
function roundsFor({ actor, kind, node, detail }: About, { rounds, durationMs }: Recording, { ms }: Config) {
  const of = (loop: Loop) => rounds[loop] ?? [];
  if (kind === 'ready-update') return of(`status ${node}`);
  if (actor === 'kubelet')
    return kind === 'status-update' ? of(`${detail ? 'status-written' : 'status'} ${node}`) : [];
  if (actor !== 'controller') return [];
  if (kind === 'va-sync') return of('sync');
  if (kind === 'force-delete') return of('pod-gc');
  if (kind === 'populate')
    return repeated(
      of('controller-up'),
      ms.populatorPeriod * (detail === 'add' ? ROUNDS_BETWEEN_ADDS : 1),
      durationMs,
    );
  // The check of the instance is a stand-in's, and keeps the model's phase.
  return kind === 'node-monitor' && detail !== 'cloud'
    ? repeated(of('node-monitor'), NODE_MONITOR_PERIOD_MS, durationMs)
    : [];
}

/** How long a program takes to start depends on the machine, and the model leaves it out. */
function startFor({ kind, node }: About, { rounds }: Recording): readonly number[] {
  if (kind === 'start-controller') return rounds['controller-up'] ?? [];
  if (kind === 'list-pods') return rounds.evictions ?? [];
  return (kind === 'register-node' && rounds[`kubelet-up ${node}`]) || [];
}

/** A watch that has failed lists again after a random backoff. One that outlived the partition goes on at once. */
function reconnectionAfter(healedMs: number, { node }: About, { rounds }: Recording): number {
  return (
    rounds[`pods-listed ${node}`]?.find((atMs) => atMs >= healedMs && atMs < healedMs + LONGEST_RELIST_MS) ??
    healedMs
  );
}

/** The times at which an event may come, when no recorded rounds decide it. */
function optionsFor(...[{ route, dueMs }, cause]: Parameters<Retime<Cluster>>): number[] {
  const { kind, detail } = route.about;
  const spread = (fromMs: number, untilMs: number) =>
    Array.from({ length: Math.floor((untilMs - fromMs) / 500) + 1 }, (_, step) => fromMs + step * 500);
  // These waits have a random part, and log nothing.
  if (route.jitterMs) return spread(dueMs, dueMs + route.jitterMs);
  if (kind === 'va-poll' && dueMs !== cause?.atMs)
    return [dueMs, ...spread(cause?.atMs ?? dueMs, (cause?.atMs ?? dueMs) + LONGEST_VA_POLL_MS)];
  // kubectl asks for all its evictions at once, so any of them may be the first to reach a budget.
  if (kind === 'evict') return [dueMs, dueMs - 1];
  // The kubelet's populator logs no rounds, so it may come at any point of its period.
  if (kind === 'populate' && route.tick) return [firstTickAfter(dueMs, route.tick), dueMs];
  // Nor does its refresh of the attach limit.
  if (kind === 'update-limit' && route.tick) return spread(dueMs, dueMs + route.tick.periodMs);
  // A kubelet notices a new plugin, and that a pod has nothing left, on loops of about a second.
  if (kind === 'plugin-registered' || (kind === 'delete-pod' && detail === 'kubelet'))
    return spread(dueMs, dueMs + 1000);
  // The model allows a second for a new kubelet to learn its pods. On one machine it can take a single pass.
  return kind === 'reconstruct' && detail === 'start' ? [(cause?.atMs ?? 0) + 100, dueMs] : [];
}

/** Runs the model with the phases of a recording, for as long as the recording lasts. `picks` settles the choices. */
export function replay(recording: Recording, config: Config, picks: ReadonlyMap<string, number>) {
  const { scenario, durationMs } = recording;
  const choices = new Map<string, Choice>();
  const retime: Retime<Cluster> = (event, cause) => {
    const { id, route, dueMs } = event;
    // Beyond the recording the model keeps its own phases, without which it might never settle.
    if (dueMs > durationMs) return undefined;
    const nowMs = cause?.atMs ?? 0;
    if (route.about.kind === 'reconnect') return reconnectionAfter(nowMs, route.about, recording);
    const started = startFor(route.about, recording).find(
      (atMs) => atMs >= dueMs - 100 && atMs < dueMs + 20_000,
    );
    if (started !== undefined) return Math.max(started, dueMs);
    // kubectl's pause begins with an answer, so its tries drift by the time that each takes.
    if (route.about.kind === 'evict-retry')
      return recording.rounds.evictions?.find((atMs) => atMs >= dueMs - 100 && atMs < dueMs + CLOSE_CALL_MS);
    const rounds = roundsFor(route.about, recording, config);
    const next = rounds.findIndex((atMs) => atMs > dueMs);
    const [earlier = -Infinity, nearest = durationMs + 1, later = durationMs + 1] = [
      rounds[next - 1],
      rounds[next],
      rounds[next + 1],
    ];
    const options =
      rounds.length === 0
        ? optionsFor(event, cause)
        : [
            nearest,
            ...(dueMs - earlier < CLOSE_CALL_MS ? [Math.max(earlier, nowMs)] : []),
            ...(nearest - dueMs < CLOSE_CALL_MS || ENDS_ON_A_ROUND.has(route.about.detail) ? [later] : []),
          ];
    if (options.length > 1) choices.set(id, { id, kind: route.about.kind, options });
    return options[picks.get(id) ?? 0] ?? options[0];
  };

  class RecordedWorld extends World {
    override sinceHeartbeatMs(node: string, nowMs: number): number {
      const {
        [`last-heartbeat ${node}` as const]: leases = [],
        [`status-written ${node}` as const]: writes = [],
      } = recording.rounds;
      const lastMs = max([...leases, ...writes].filter((atMs) => atMs <= nowMs + 100));
      return lastMs === undefined ? super.sinceHeartbeatMs(node, nowMs) : Math.max(0, nowMs - lastMs);
    }
  }

  const script = scriptOf(scenario, config);
  const events = [...script.events, { atMs: durationMs, route: END, outputs: [] }];
  const steppers = steppersFor(config, 'memoised');
  const trace: Trace = run({ ...script, events, retime }, () => {
    const world = new RecordedWorld(scenario);
    return { steppers, world, observe: (view, moment) => world.observe(view, moment) };
  });
  return { trace, choices: [...choices.values()] };
}
