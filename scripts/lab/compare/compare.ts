import { groups } from 'd3-array';
import { historyOf } from '../../../src/judge/history/recorder.ts';
import { configOf, type Config } from '../../../src/model/config.ts';
import type { Trace } from '../../../src/model/trace.ts';
import type { Recording } from '../recording.ts';
import { differencesBetween, type Difference } from './differences.ts';
import { modelChanges } from './model-changes.ts';
import { CLOSE_CALL_MS, replay } from './phases.ts';

export interface Comparison {
  /** The model's run with the phases of the recording. */
  readonly trace: Trace;
  /** The earliest first. Later ones often only follow from it. */
  readonly differences: readonly Difference[];
}

/** A comparison's trace in the form that the judge, the logs and the terminal read. */
export function runOf({ scenario }: Recording, trace: Trace) {
  return { scenario, trace, config: configOf(scenario), history: historyOf(scenario, trace) };
}

/** How many of each kind of choice before a difference are tried again. */
const CHOICES_REVISITED = 3;

/** Holds the model to a recording. Where the real loops leave a choice, it takes the one that agrees for longest. */
export function compare(recording: Recording, config: Config = configOf(recording.scenario)): Comparison {
  const attempt = (picks: ReadonlyMap<string, number>) => {
    const { trace, choices } = replay(recording, config, picks);
    const differences = differencesBetween(modelChanges(trace), recording.changes, recording.durationMs);
    return { trace, choices, picks, differences, agreesUntilMs: differences[0]?.atMs ?? Infinity };
  };
  let best = attempt(new Map());
  while (best.differences.length > 0) {
    const { choices, picks, agreesUntilMs } = best;
    const earlier = choices.filter(({ options }) => Math.min(...options) <= agreesUntilMs + CLOSE_CALL_MS);
    const better = groups(earlier, ({ kind }) => kind)
      .flatMap(([, ofKind]) => ofKind.slice(-CHOICES_REVISITED))
      .flatMap(({ id, options }) =>
        [...options.keys()]
          .filter((pick) => pick !== (picks.get(id) ?? 0))
          .map((pick) => attempt(new Map([...picks, [id, pick]]))),
      )
      .reduce((one, other) => (other.agreesUntilMs > one.agreesUntilMs ? other : one), best);
    if (better === best) break;
    best = better;
  }
  return best;
}
