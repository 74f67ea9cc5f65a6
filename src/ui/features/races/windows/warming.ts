import { judge } from '../../../../judge/judge.ts';
import { withShift } from '../../../../scenario/edits.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { evenShare } from '../../../kit/evenShare.ts';

/** About as many as a sweep needs for its first windows. */
const MOST_RUNS = 120;
/** Simulated events, so that a scenario with long runs gets fewer. */
const EVENT_BUDGET = 20_000;
/** Delays double this many times from a second, which takes them past the six-minute timer. */
const DOUBLINGS = 10;

/**
 * Runs the scenario with one event after another delayed, and yields after each run. The first sweep then finds its
 * code compiled and most of its transitions remembered, whichever event it is of.
 */
export function* warming(scenario: Scenario): Generator<void, void> {
  const { events } = judge(scenario).trace;
  let spent = events.length;
  for (let count = 1; count <= MOST_RUNS && spent < EVENT_BUDGET; count++) {
    yield;
    const event = events[Math.floor(evenShare(count) * events.length)];
    if (!event) return;
    spent += judge(withShift(scenario, event.id, 1000 * 2 ** (count % DOUBLINGS))).trace.events.length;
  }
}
