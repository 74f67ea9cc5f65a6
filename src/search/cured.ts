import { judge } from '../analysis/judge.ts';
import type { Scenario } from '../scenario/types.ts';
import { covers, explains } from './damage.ts';
import type { FoundRace } from './types.ts';

/**
 * The races of a search that a search with other `switches` no longer has. Either sign alone would mislead: the second
 * search can miss a combination by chance, and the old scenario can be well only because its edit went dormant.
 */
export function racesCured(
  before: readonly FoundRace[],
  after: readonly FoundRace[],
  switches: Scenario['switches'],
): FoundRace[] {
  return before.filter(
    ({ cause, scenario, findings }) =>
      !after.some((race) => explains(race.cause, cause)) &&
      !covers(judge({ ...scenario, switches }).findings, findings),
  );
}
