import { dequal } from 'dequal/lite';
import { judge } from '../judge/judge.ts';
import { VERDICTS, type Verdict } from '../scenario/names.ts';
import type { Scenario } from '../scenario/types.ts';
import { covers, explains } from './damage.ts';
import { withMoves } from './moves.ts';
import type { FoundRace } from './types.ts';

/** A run that is cut off is not known to be better than any other. */
function isMilder(verdict: Verdict, than: Verdict): boolean {
  return verdict !== 'undecided' && VERDICTS.indexOf(verdict) < VERDICTS.indexOf(than);
}

export interface CuredRace {
  readonly race: FoundRace;
  /** Of the race's own changes, with the fix. */
  readonly verdict: Verdict;
  /** How many races found with the fix do all the damage that this one did. */
  readonly otherWays: number;
  /** True if its very changes are found with the fix too, for lesser damage. */
  readonly isStillARace: boolean;
}

/**
 * The races of a search that the search of the scenario `fixed` no longer has, and whose own changes end better on it.
 * Either sign alone would mislead: the second search can miss a combination by chance, and the old changes can be
 * harmless only because an edit went dormant.
 */
export function racesCured(
  before: readonly FoundRace[],
  after: readonly FoundRace[],
  fixed: Scenario,
): CuredRace[] {
  const base = judge(fixed);
  return before.flatMap((race) => {
    if (after.some(({ cause }) => explains(cause, race.cause))) return [];
    const { verdict, findings } = judge(withMoves(fixed, race.moves));
    // Where the scenario is broken by itself, a race can go and leave the verdict as it was.
    const isHarmless = verdict === base.verdict && verdict !== 'undecided' && covers(base.findings, findings);
    if (!(isHarmless || isMilder(verdict, race.verdict)) || covers(findings, race.damage)) return [];
    const otherWays = after.filter((other) => covers(other.damage, race.damage)).length;
    const isStillARace = after.some(({ changes }) => dequal(changes, race.changes));
    return [{ race, verdict, otherWays, isStillARace }];
  });
}

/**
 * What a race that was found with a fix is without it. `same`: the search without the fix met its cause and its damage,
 * or its own changes do that damage there. Otherwise its changes give a `healthy` run there, or some `other` ending.
 */
export type Origin = 'same' | 'other' | 'healthy';

/** `before` was found on the scenario `unfixed`. */
export function originOf(race: FoundRace, before: readonly FoundRace[], unfixed: Scenario): Origin {
  const { cause, damage, moves } = race;
  if (before.some((met) => explains(met.cause, cause) && covers(met.damage, damage))) return 'same';
  const { verdict, findings } = judge(withMoves(unfixed, moves));
  if (covers(findings, damage)) return 'same';
  return verdict === 'healthy' ? 'healthy' : 'other';
}
