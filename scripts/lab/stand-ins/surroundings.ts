import { run } from '../../../src/engine/run.ts';
import type { ScriptedEvent } from '../../../src/engine/script.ts';
import { Stepper } from '../../../src/engine/stepper.ts';
import { toApi } from '../../../src/model/api-server/addresses.ts';
import { actorKinds, type View } from '../../../src/model/components.ts';
import { toManager } from '../../../src/model/controller-manager/addresses.ts';
import { flexible, type About } from '../../../src/model/events.ts';
import { scriptOf } from '../../../src/model/script/script.ts';
import type { Step, Trace } from '../../../src/model/trace.ts';
import {
  kubeletProcess,
  type Cluster as Domain,
  type Moment,
  type Output,
} from '../../../src/model/wiring.ts';
import { World } from '../../../src/model/world.ts';
import type { Change } from '../changes.ts';
import { isDoneToStandIns } from '../cluster/actions.ts';
import type { Cluster } from '../cluster/cluster.ts';

/** Carries out a change of one of the stand-ins' actors. There is no event at time 0. */
export type Follower = (view: View, about: About | null) => void;

const NEVER_STARTED = () => 'a real program';
const INPUT = flexible({ actor: 'api', kind: 'get-pv', detail: 'from the real cluster' });

function viewsIn(steps: readonly Step[]): View[] {
  return steps.flatMap(({ from, edge }) => (edge && edge.to !== from ? (edge.to.view ?? []) : []));
}

/**
 * All that surrounds Kubernetes, played by the model against the wall clock: the sidecars, the driver, EC2 and the
 * guests. So every fault of a scenario can be performed, and a difference between a recording and the model lies in
 * Kubernetes. Each thing that the real programs do is added to the script, and the run is made again: its past cannot
 * change, so only its future does.
 */
export class Surroundings {
  readonly #cluster: Cluster;
  readonly #steppers: ReadonlyMap<string, Stepper<Domain>>;
  readonly #inputs: ScriptedEvent<Domain>[];
  readonly #csiNodeChanges: Change[] = [];
  readonly #followers: Follower[] = [];
  readonly #durationMs: number;
  #trace: Trace;
  #done = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(cluster: Cluster, durationMs: number, hasRealKubelet: boolean) {
    const kinds = actorKinds(cluster.config).map((kind) => {
      const isReal =
        kind.name === toManager.process.kind ||
        (hasRealKubelet && (kind.name === toApi.pod.kind || kind.process?.(['', '']) === kubeletProcess('')));
      return isReal ? { ...kind, process: NEVER_STARTED } : kind;
    });
    this.#cluster = cluster;
    this.#durationMs = durationMs;
    this.#steppers = new Map(kinds.map((kind) => [kind.name, new Stepper(kind, true)]));
    // Without an event at the end, a run stops as soon as it only repeats itself.
    this.#inputs = [{ atMs: durationMs, route: INPUT, outputs: [] }];
    this.#trace = this.#simulate();
  }

  get atTimeZero(): View[] {
    return viewsIn(this.#trace.setup);
  }

  follow(follower: Follower): void {
    this.#followers.push(follower);
  }

  /** The attacher finds an instance through the real CSINode. */
  seeCsiNode(change: Change): void {
    this.#csiNodeChanges.push(change);
    this.tell([]);
  }

  /** Passes on something that a real program has just done, and gives what that changes at once. */
  tell(outputs: readonly Output[]): View[] {
    const atMs = Math.max(this.#cluster.clock.nowMs, this.#trace.events[this.#done - 1]?.atMs ?? 0) + 1;
    const route = { ...INPUT };
    this.#inputs.push({ atMs, route, outputs });
    this.#trace = this.#simulate();
    this.advance();
    return viewsIn(this.#trace.events.find((event) => event.route === route)?.steps ?? []);
  }

  /** Carries out all that is due, and sleeps until more is. */
  advance(): void {
    clearTimeout(this.#timer);
    const { clock } = this.#cluster;
    for (let event = this.#trace.events[this.#done]; event; event = this.#trace.events[this.#done]) {
      if (event.atMs > clock.nowMs) {
        this.#timer = setTimeout(() => this.advance(), event.atMs - clock.nowMs);
        return;
      }
      this.#done++;
      for (const view of viewsIn(event.steps))
        for (const follower of this.#followers) follower(view, event.route.about);
    }
  }

  #simulate(): Trace {
    const { config, scenario: whole } = this.#cluster;
    const scenario = { ...whole, actions: whole.actions.filter(isDoneToStandIns) };
    const script = scriptOf(scenario, config);
    return run({ ...script, events: [...script.events, ...this.#inputs] }, () => {
      const world = new World(whole);
      let clock: Moment | undefined;
      world.listers.hasCsiNode = (node) => {
        const last = this.#csiNodeChanges.findLast(
          ([atMs, , [name]]) => name === node && atMs < (clock?.nowMs ?? 0),
        );
        return last ? last[4] === true : whole.nodes.some(({ name }) => name === node);
      };
      return {
        steppers: this.#steppers,
        world,
        observe: (view, moment) => world.observe(view, (clock = moment)),
        // The real programs wait while this runs, so it goes no further than the recording.
        isAtLimit: () => (clock?.nowMs ?? 0) > this.#durationMs,
      };
    });
  }
}
