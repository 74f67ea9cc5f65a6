import type { Config } from '../../model/config.ts';
import type { Trace, TraceEvent } from '../../model/trace.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { History } from './history.ts';

/** A run, and what has been read from it before any judgement. */
export interface RunRecord {
  readonly scenario: Scenario;
  readonly config: Config;
  readonly trace: Trace;
  readonly history: History;
}

let memoSlots = 0;

/**
 * Remembers what is worked out from an event's route and steps, for all the events that share them: the rounds of a
 * loop, and the same event on each frame of a drag. It may read the run's config, but not its times or its history.
 */
export function perOutcome<Rest extends readonly unknown[], Result extends object | null>(
  compute: (event: TraceEvent, ...rest: Rest) => Result,
): (event: TraceEvent, ...rest: Rest) => Result {
  const slot = memoSlots++;
  return (event, ...rest) => {
    if (event.memo[slot] === undefined) event.memo[slot] = compute(event, ...rest);
    return event.memo[slot] as Result;
  };
}
