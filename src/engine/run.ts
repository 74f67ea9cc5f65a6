import type { Model } from './actor-system.ts';
import type { Checkpoints } from './checkpoints.ts';
import type { HoldEdit } from './edit.ts';
import type { Domain } from './outputs.ts';
import type { Script } from './script.ts';
import { Simulation } from './simulation.ts';
import type { Trace } from './trace.ts';
import { finished, type Work } from './work.ts';

const EVENTS_PER_STEP = 48;

/**
 * Runs a script to its end. Whether a hold can ever be released shows only by trying it, so a run that ends with
 * events still held is made again without those holds. `createModel` gives a fresh world for each attempt.
 */
export function* running<D extends Domain>(
  script: Script<D>,
  createModel: () => Model<D>,
  checkpoints?: Checkpoints<D>,
): Work<Trace<D>> {
  const dormant = new Set<HoldEdit>();
  function* attempt(): Work<Simulation<D>> {
    const resumes = dormant.size === 0 ? checkpoints : undefined;
    const model = createModel();
    const simulation =
      resumes?.resume(script, model) ?? new Simulation(script, model, { dormant: new Set(dormant) });
    while (simulation.advance(EVENTS_PER_STEP)) {
      resumes?.offer(simulation, script, createModel);
      yield simulation.reachedMs;
    }
    return simulation;
  }

  let best = yield* attempt();
  while (best.blocked().length > 0) {
    for (const hold of best.blocked()) dormant.add(hold);
    best = yield* attempt();
  }
  // Some of them may only have been waiting for another one, and work now that it is out of the way.
  for (const hold of dormant.size < 2 ? [] : Array.from(dormant)) {
    if (!best.trace().events.some(({ id }) => id === hold.after)) continue;
    dormant.delete(hold);
    const retry = yield* attempt();
    if (retry.blocked().length === 0) best = retry;
    else dormant.add(hold);
  }
  return best.trace();
}

export function run<D extends Domain>(script: Script<D>, createModel: () => Model<D>): Trace<D> {
  return finished(running(script, createModel));
}
