import { useMemo } from 'react';
import { counted, formatCount, inWords } from '../../../../scenario/text.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { describeBounds, describeOutcome, describeSubject } from '../../../../search/words.ts';
import { Callout } from '../../../kit/Callout.tsx';
import { useFinder, type Attempt } from './finderStore.ts';
import { effectOf, FixEffect, ORIGIN_NOTES } from './FixEffect.tsx';
import { RaceCard } from './RaceCard.tsx';

function headline({ search, choices, progress, state }: Attempt): string {
  const switches = Object.entries(choices.fix).map(([name, isOn]) => `${name} ${isOn ? 'on' : 'off'}`);
  const fix = switches.length > 0 ? `With ${inWords(switches)}. ` : '';
  if (state === 'running' || !progress) return `${fix}Searching…`;
  return `${fix}${state === 'done' ? '' : 'Stopped early. '}${describeOutcome(search, progress)}`;
}

function ProgressBar({ search, progress }: Attempt) {
  return (
    <div className="finder-progress soft">
      <progress aria-label="Runs tried" max={search.runs} value={progress?.runs ?? 0} />
      {formatCount(progress?.runs ?? 0)} of {counted(search.runs, 'run')}
    </div>
  );
}

function Comparing(comparing: Attempt) {
  if (comparing.state === 'done') return null;
  if (comparing.state !== 'running')
    return <p className="soft">The search without the fix did not finish, so the two are not compared.</p>;
  return (
    <>
      <p className="soft">Searching without the fix, to compare…</p>
      <ProgressBar {...comparing} />
    </>
  );
}

interface ResultsProps {
  readonly subject: Scenario;
  readonly attempt: Attempt;
  readonly onOpened: () => void;
}

export function Results({ subject, attempt, onOpened }: ResultsProps) {
  const { search, progress, state, problem } = attempt;
  const { unfixed, comparing } = useFinder();
  const effect = useMemo(() => effectOf(attempt, unfixed), [attempt, unfixed]);
  const notes = effect?.origins.map((origin) => ORIGIN_NOTES[origin]) ?? [];
  return (
    <section className="finder-results" aria-label="Results">
      <p className="soft finder-subject">
        {describeSubject(search, subject.edits.length - search.scenario.edits.length)}
      </p>
      {problem ? (
        <Callout tone="error">{problem}</Callout>
      ) : (
        <p className="finder-outcome" role="status">
          {headline(attempt)}
        </p>
      )}
      {state === 'running' && <ProgressBar {...attempt} />}
      {comparing && <Comparing {...comparing} />}
      <div className="finder-scroll" tabIndex={0} role="group" aria-label="Races found">
        {effect && <FixEffect {...effect} />}
        {progress?.races.map((race, index) => (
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
