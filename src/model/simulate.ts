import { run } from '../engine/run.ts';
import { Stepper } from '../engine/stepper.ts';
import type * as engine from '../engine/trace.ts';
import type { Scenario } from '../scenario/types.ts';
import { actorKinds } from './actors.ts';
import { configOf, type Config } from './profiles.ts';
import { scriptOf } from './script.ts';
import type { Cluster } from './wiring.ts';
import { World } from './world.ts';

export type Trace = engine.Trace<Cluster>;
export type TraceEvent = engine.TraceEvent<Cluster>;
export type Step = engine.Step<Cluster>;

type Steppers = ReadonlyMap<string, Stepper<Cluster>>;

/** Cached states and edges, over all configurations, beyond which the least recently used ones are dropped. */
const CACHE_LIMIT = 100_000;
/** What a set of machines weighs before it has cached anything, in the same units. */
const MACHINES_WEIGHT = 4000;

const steppersByConfig = new Map<string, Steppers>();

function weightOf(steppers: Steppers): number {
  return [...steppers.values()].reduce((sum, { size }) => sum + size, MACHINES_WEIGHT);
}

/** Nothing is dropped during a run, because the engine tells loops by the identity of their states. */
function steppersFor(config: Config): Steppers {
  let weight = [...steppersByConfig.values()].reduce((sum, each) => sum + weightOf(each), 0);
  for (const [oldest, steppers] of steppersByConfig) {
    if (weight <= CACHE_LIMIT) break;
    weight -= weightOf(steppers);
    steppersByConfig.delete(oldest);
  }
  const key = JSON.stringify(config);
  const steppers =
    steppersByConfig.get(key) ?? new Map(actorKinds(config).map((kind) => [kind.name, new Stepper(kind)]));
  steppersByConfig.delete(key);
  steppersByConfig.set(key, steppers);
  return steppers;
}

/** Runs a scenario until it settles or meets a limit. One scenario always gives one trace. */
export function simulate(scenario: Scenario): Trace {
  const config = configOf(scenario);
  const steppers = steppersFor(config);
  return run(scriptOf(scenario, config), () => {
    const world = new World(scenario);
    return { steppers, world, observe: (view, moment) => world.observe(view, moment) };
  });
}
