import { counted } from '../../../analysis/format.ts';
import { originOf, racesCured, type CuredRace, type Origin } from '../../../search/cured.ts';
import { VerdictWord } from '../../verdict/badges.tsx';
import { hasFix, isMeasureOf, type Attempt } from './finderStore.ts';

interface Effect {
  readonly racesBefore: number;
  readonly cured: readonly CuredRace[];
  /** Of each race found with the fix, in their order. */
  readonly origins: readonly Origin[];
}

export const ORIGIN_NOTES: Readonly<Record<Origin, string>> = {
  found: 'also without the fix',
  missed: 'also without the fix, but missed there',
  new: 'not met without the fix',
};

/** Only two finished searches with the same bounds can be held against each other. */
export function effectOf(attempt: Attempt, unfixed: Attempt | null): Effect | null {
  if (attempt.state !== 'done' || !hasFix(attempt) || !isMeasureOf(unfixed, attempt)) return null;
  const before = unfixed.progress?.races ?? [];
  const after = attempt.progress?.races ?? [];
  return {
    racesBefore: before.length,
    cured: racesCured(before, after, attempt.search.scenario.switches),
    origins: after.map((race) => originOf(race, before, unfixed.search.scenario.switches)),
  };
}

export function FixEffect({ racesBefore, cured, origins }: Effect) {
  const missed = origins.filter((origin) => origin === 'missed').length;
  return (
    <section className="callout" aria-label="No longer found">
      <h3>
        {racesBefore > 0
          ? `The fix removes ${cured.length} of the ${counted(racesBefore, 'race')} found without it`
          : 'The same search finds no race without the fix'}
      </h3>
      <ul>
        {cured.map(({ race: { cause, summary, changes }, verdict, otherWays }) => (
          <li key={JSON.stringify(cause)}>
            {summary} <span className="soft">{changes.join(' ')}</span> With the fix:{' '}
            <VerdictWord verdict={verdict} />
            {otherWays > 0 && (
              <p>
                <strong>The same damage is still reached in {counted(otherWays, 'other way')}, below.</strong>
              </p>
            )}
          </li>
        ))}
      </ul>
      {missed > 0 && (
        <p className="soft">
          The search without the fix missed {counted(missed, 'race')} below that can occur there too.
        </p>
      )}
    </section>
  );
}
