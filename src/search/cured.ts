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
    return isMilder(verdict, race.verdict) && !covers(findings, race.findings) ? [{ race, verdict }] : [];
  });
}

/** Whether a race that was found with a fix is there without it: in the search `before`, or in its own scenario. */
export function isOlderThanFix(
  race: FoundRace,
  before: readonly FoundRace[],
  switches: Scenario['switches'],
): boolean {
  return (
    before.some(({ cause }) => explains(cause, race.cause)) ||
    covers(judge({ ...race.scenario, switches }).findings, race.findings)
  );
}
