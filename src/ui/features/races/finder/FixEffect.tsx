import { counted } from '../../../../scenario/text.ts';
import { originOf, racesCured, type CuredRace, type Origin } from '../../../../search/cured.ts';
import { VerdictWord } from '../../../kit/badges.tsx';
import { hasFix, isBaselineOf, type Attempt } from './finderStore.ts';

interface Effect {
  readonly racesBefore: number;
  readonly cured: readonly CuredRace[];
  /** Of each race found with the fix, in their order. */
  readonly origins: readonly Origin[];
}

export const ORIGIN_NOTES: Readonly<Record<Origin, string>> = {
  same: 'such damage also without the fix',
  other: 'ends otherwise without the fix',
  healthy: 'healthy without the fix',
};

/** Only two finished searches with the same bounds can be held against each other. */
export function effectOf(attempt: Attempt, unfixed: Attempt | null): Effect | null {
  if (attempt.state !== 'done' || !hasFix(attempt) || !isBaselineOf(unfixed, attempt)) return null;
  const before = unfixed.progress?.races ?? [];
  const after = attempt.progress?.races ?? [];
  return {
    racesBefore: before.length,
    cured: racesCured(before, after, attempt.search.scenario),
    origins: after.map((race) => originOf(race, before, unfixed.search.scenario)),
  };
}

export function FixEffect({ racesBefore, cured }: Effect) {
  return (
    <section className="callout" aria-label="No longer found">
      <h3>
        {racesBefore > 0
          ? `The fix removes ${cured.length} of the ${counted(racesBefore, 'race')} found without it`
          : 'The same search finds no race without the fix'}
      </h3>
      <ul>
        {cured.map(({ race: { cause, summary, changes }, verdict, otherWays, isStillARace }) => (
          <li key={JSON.stringify(cause)}>
            {summary} <span className="soft">{changes.join(' ')}</span> With the fix:{' '}
            <VerdictWord verdict={verdict} />
            {isStillARace && <p>The same change still does other damage, below.</p>}
            {otherWays > 0 && (
              <p>
                <strong>The same damage is still reached in {counted(otherWays, 'other way')}, below.</strong>
              </p>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
