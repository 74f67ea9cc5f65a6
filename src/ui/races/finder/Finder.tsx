import { useEffect } from 'react';
import { useWorkbench } from '../../store.ts';
import { stopSearch, turnTo, useFinder } from './finderStore.ts';
import { Results } from './Results.tsx';
import { SearchForm } from './SearchForm.tsx';
import './finder.css';

export function Finder({ onOpened }: { readonly onOpened: () => void }) {
  const { subject, attempt, comparing } = useFinder();
  useEffect(() => {
    turnTo(useWorkbench.getState().analysis);
    return stopSearch;
  }, []);
  if (!subject || !attempt) return null;
  return (
    <div className="finder">
      <SearchForm subject={subject} running={(comparing ?? attempt).state === 'running'} />
      <Results attempt={attempt} onOpened={onOpened} />
    </div>
  );
}
