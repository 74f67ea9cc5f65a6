import { judge } from '../analysis/judge.ts';
import { VERDICTS, type Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { covers, explains } from './damage.ts';
import type { FoundRace } from './types.ts';

/** A run that is cut off is not known to be better than any other. */
function isMilder(verdict: Verdict, than: Verdict): boolean {
  return verdict !== 'undecided' && VERDICTS.indexOf(verdict) < VERDICTS.indexOf(than);
}

export interface CuredRace {
  readonly race: FoundRace;
  /** Of the race's own scenario, with the fix. */
  readonly verdict: Verdict;
  /** How many races found with the fix give all the findings that this one gave. */
  readonly otherWays: number;
}

/**
 * The races of a search that a search with other `switches` no longer has, and whose own scenarios now end better.
 * Either sign alone would mislead: the second search can miss a combination by chance, and the old scenario can be well
 * only because its edit went dormant.
 */
export function racesCured(
  before: readonly FoundRace[],
  after: readonly FoundRace[],
  switches: Scenario['switches'],
): CuredRace[] {
  return before.flatMap((race) => {
    if (after.some(({ cause }) => explains(cause, race.cause))) return [];
    const { verdict, findings } = judge({ ...race.scenario, switches });
    if (!isMilder(verdict, race.verdict) || covers(findings, race.findings)) return [];
    const otherWays = after.filter((other) => covers(other.findings, race.findings)).length;
    return [{ race, verdict, otherWays }];
  });
}

/** `missed`: the search without the fix did not meet the race, but the race's own scenario shows it there too. */
export type Origin = 'found' | 'missed' | 'new';

/** How a race that was found with a fix stands to the search `before`, which ran with `switches`. */
export function originOf(
  race: FoundRace,
  before: readonly FoundRace[],
  switches: Scenario['switches'],
): Origin {
  if (before.some(({ cause }) => explains(cause, race.cause))) return 'found';
  return covers(judge({ ...race.scenario, switches }).findings, race.findings) ? 'missed' : 'new';
}
