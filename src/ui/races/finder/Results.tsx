import { useMemo } from 'react';
import { counted, formatCount, inWords } from '../../../analysis/format.ts';
import { isOlderThanFix, racesCured } from '../../../search/cured.ts';
import type { FoundRace } from '../../../search/types.ts';
import { describeBounds, describeOutcome } from '../../../search/words.ts';
import { Callout } from '../../kit/Callout.tsx';
import { VerdictWord } from '../../verdict/badges.tsx';
import { useFinder, type Attempt } from './finderStore.ts';
import { RaceCard } from './RaceCard.tsx';

function headline({ search, choices, progress, state }: Attempt): string {
  const switches = Object.entries(choices.fix).map(([name, isOn]) => `${name} ${isOn ? 'on' : 'off'}`);
  const fix = switches.length > 0 ? `With ${inWords(switches)}. ` : '';
  if (state === 'running' || !progress) return `${fix}Searching…`;
  return `${fix}${state === 'done' ? '' : 'Stopped early. '}${describeOutcome(search, progress)}`;
}

/** The races of the same search with no fix on, if this one has finished and so can be held against it. */
function racesBefore({ choices, state }: Attempt, unfixed: Attempt | null): readonly FoundRace[] {
  const isSameSearch = JSON.stringify({ ...choices, fix: {} }) === JSON.stringify(unfixed?.choices);
  return state === 'done' && isSameSearch && Object.keys(choices.fix).length > 0
    ? (unfixed?.progress?.races ?? [])
    : [];
}

export function Results({ attempt, onOpened }: { readonly attempt: Attempt; readonly onOpened: () => void }) {
  const { search, progress, state, problem } = attempt;

  const races = progress?.races ?? [];
  const unfixed = useFinder((finder) => finder.unfixed);
  const before = useMemo(() => racesBefore(attempt, unfixed), [attempt, unfixed]);
  const gone = useMemo(
    () => racesCured(before, progress?.races ?? [], search.scenario.switches),
    [before, progress, search],
  );
  const notes = useMemo(() => {
    if (before.length === 0 || !unfixed) return [];
    return (progress?.races ?? []).map((race) =>
      isOlderThanFix(race, before, unfixed.search.scenario.switches)
        ? 'also without the fix'
        : 'not met without the fix',
    );
  }, [before, progress, unfixed]);
  return (
    <section className="finder-results" aria-label="Results">
      {problem ? (
        <Callout tone="error">{problem}</Callout>
      ) : (
        <p className="finder-outcome" role="status">
          {headline(attempt)}
        </p>
      )}
      {state === 'running' && (
        <div className="finder-progress soft">
          <progress aria-label="Runs tried" max={search.runs} value={progress?.runs ?? 0} />
          {formatCount(progress?.runs ?? 0)} of {counted(search.runs, 'run')}
        </div>
      )}
      <div className="finder-scroll" tabIndex={0} role="group" aria-label="Races found">
        {before.length > 0 && (
          <section className="callout" aria-label="No longer found">
            <h3>
              The fix removes {gone.length} of the {counted(before.length, 'race')} found without it
            </h3>
            <ul>
              {gone.map(({ race: { cause, summary, changes }, verdict }) => (
                <li key={JSON.stringify(cause)}>
                  {summary} <span className="soft">{changes.join(' ')}</span> With the fix:{' '}
                  <VerdictWord verdict={verdict} />
                </li>
              ))}
            </ul>
          </section>
        )}
        {races.map((race, index) => (
          <RaceCard key={JSON.stringify(race.cause)} race={race} note={notes[index]} onOpened={onOpened} />
        ))}
        {progress && state !== 'running' && (
          <section className="soft" aria-label="What was tried">
            <h3 className="eyebrow">What was tried</h3>
            <p>{describeBounds(search, progress).join(' ')}</p>
          </section>
        )}
      </div>
    </section>
  );
}
