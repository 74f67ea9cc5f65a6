import type { TimingName } from '../../../scenario/timings.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { writeScenario } from '../../../scenario/write.ts';
import { reread } from '../../../scenario/reread.ts';

/** Durations as they were typed. An empty one goes back to its default. */
export type TypedTimings = Readonly<Partial<Record<TimingName, string>>>;

export function withTimings(scenario: Scenario, typed: TypedTimings): Scenario {
  const texts = Object.entries({ ...writeScenario(scenario).timings, ...typed });
  return reread(scenario, { timings: Object.fromEntries(texts.filter(([, text]) => text.trim() !== '')) });
}
