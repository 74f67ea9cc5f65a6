import { Checkpoints } from '../engine/checkpoints.ts';
import { rememberLast } from '../engine/remember.ts';
import { running } from '../engine/run.ts';
import { Stepper } from '../engine/stepper.ts';
import { finished, type Work } from '../engine/work.ts';
import type { Scenario } from '../scenario/types.ts';
import { type View, actorKinds, followComponents } from './components.ts';
import { configOf, type Config } from './config.ts';
import { scriptOf } from './script/script.ts';
import type { Trace } from './trace.ts';
import type { Cluster } from './wiring.ts';
import { World } from './world.ts';

/** For tests and the benchmark, `plain` calls XState's `transition()` for every step, and `unabridged` leaves no round out. */
export type Stepping = 'memoised' | 'plain' | 'unabridged';

type Steppers = ReadonlyMap<string, Stepper<Cluster>>;

/** Cached states, edges and outcomes, over all configurations, beyond which the least recently used are dropped. */
const CACHE_LIMIT = 130_000;
/** What a set of machines weighs before it has cached anything, in the same units. */
const MACHINES_WEIGHT = 4000;

const steppersByConfig = new Map<string, Steppers>();
followComponents(() => steppersByConfig.clear());

const keyOf = rememberLast((config: Config, stepping: Stepping) =>
  JSON.stringify([{ ...config, cloud: config.cloud.name }, stepping === 'plain']),
);

function weightOf(steppers: Steppers): number {
  return [...steppers.values()].reduce((sum, { size }) => sum + size, MACHINES_WEIGHT);
}

/** Nothing is dropped during a run, because the engine tells loops by the identity of their states. */
export function steppersFor(config: Config, stepping: Stepping): Steppers {
  let weight = [...steppersByConfig.values()].reduce((sum, each) => sum + weightOf(each), 0);
  for (const [oldest, steppers] of steppersByConfig) {
    if (weight <= CACHE_LIMIT) break;
    weight -= weightOf(steppers);
    steppersByConfig.delete(oldest);
  }
  const key = keyOf(config, stepping);
  const steppers =
    steppersByConfig.get(key) ??
    new Map(actorKinds(config).map((kind) => [kind.name, new Stepper(kind, stepping !== 'plain')]));
  steppersByConfig.delete(key);
  steppersByConfig.set(key, steppers);
  return steppers;
}

/** A loop in which one of these changes is never left out, since what is only passing would be drawn as lasting. */
const HAPPENINGS: ReadonlySet<View['of']> = new Set(['volume', 'instance', 'pod', 'claim', 'host', 'device']);

function runOn(
  scenario: Scenario,
  stepping: Stepping,
  steppers: Steppers,
  checkpoints?: Checkpoints<Cluster>,
): Work<Trace> {
  const script = scriptOf(scenario, configOf(scenario));
  const limits = stepping === 'unabridged' ? { ...script.limits, repeatedEvents: Infinity } : script.limits;
  return running<Cluster>(
    { ...script, limits },
    () => {
      const world = new World(scenario);
      return {
        steppers,
        world,
        observe: (view, moment) => world.observe(view, moment),
        isAtLimit: () => world.isAtLimit,
        isHappening: (view) => HAPPENINGS.has(view.of),
      };
    },
    checkpoints,
  );
}

/** Runs a scenario until it settles or meets a limit. One scenario always gives one trace. */
export function simulating(scenario: Scenario, stepping: Stepping = 'memoised'): Work<Trace> {
  return runOn(scenario, stepping, steppersFor(configOf(scenario), stepping));
}

export function simulate(scenario: Scenario, stepping?: Stepping): Trace {
  return finished(simulating(scenario, stepping));
}

/** For scenarios that differ only in the shift of one event. Each run resumes from a checkpoint before that event. */
export function shiftingSimulator(eventId: string): (scenario: Scenario) => Work<Trace> {
  let known: { steppers: Steppers; checkpoints: Checkpoints<Cluster> } | undefined;
  return (scenario) => {
    const steppers = steppersFor(configOf(scenario), 'memoised');
    if (known?.steppers !== steppers) known = { steppers, checkpoints: new Checkpoints(eventId) };
    return runOn(scenario, 'memoised', steppers, known.checkpoints);
  };
}
