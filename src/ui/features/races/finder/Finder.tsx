import { useEffect } from 'react';
import { useWorkbench } from '../../../state/store.ts';
import { searchIfNew, stopSearch, useFinder } from './finderStore.ts';
import { Results } from './Results.tsx';
import { SearchForm } from './SearchForm.tsx';
import './finder.css';

export function Finder({ onOpened }: { readonly onOpened: () => void }) {
  const { subject, attempt, comparing } = useFinder();
  // Back, or a dropped file, can change the scenario while the dialog is open.
  const scenario = useWorkbench((state) => state.scenario);
  useEffect(() => searchIfNew(scenario), [scenario]);
  useEffect(() => stopSearch, []);
  if (!subject || !attempt) return null;
  return (
    <div className="finder">
      <SearchForm
        subject={subject}
        onResult={scenario !== subject}
        running={(comparing ?? attempt).state === 'running'}
      />
      <Results subject={subject} attempt={attempt} onOpened={onOpened} />
    </div>
  );
}
