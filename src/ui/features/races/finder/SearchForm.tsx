import { useRef, useState } from 'react';
import { FINDING_KINDS } from '../../../../scenario/names.ts';
import { counted, formatCount } from '../../../../scenario/text.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { DEFAULT_RUNS, MOST_SEED } from '../../../../search/bounds.ts';
import { Button } from '../../../kit/Button.tsx';
import { Checkbox } from '../../../kit/Checkbox.tsx';
import { Select } from '../../../kit/Select.tsx';
import { FaultChoice } from './FaultChoice.tsx';
import { choose, searchOnScreen, startSearch, stopSearch, useFinder } from './finderStore.ts';
import { FixChoice } from './FixChoice.tsx';

const RUN_OPTIONS = [500, DEFAULT_RUNS, 20_000, 100_000].map(
  (runs) => [String(runs), formatCount(runs)] as const,
);
const FINDING_OPTIONS = [['', 'any finding'] as const, ...FINDING_KINDS.map((kind) => [kind, kind] as const)];

interface SearchFormProps {
  readonly subject: Scenario;
  /** True if a result of the subject's search is on screen, and not the subject itself. */
  readonly onResult: boolean;
  readonly running: boolean;
}

export function SearchForm({ subject, onResult, running }: SearchFormProps) {
  const { finding, runs, seed, keepsEdits } = useFinder((state) => state.choices);
  const [typedSeed, setTypedSeed] = useState(String(seed));
  const searchButton = useRef<HTMLButtonElement>(null);
  const stop = () => {
    searchButton.current?.focus();
    stopSearch();
  };
  return (
    <form
      className="finder-form"
      aria-label="What to try"
      onSubmit={(event) => {
        event.preventDefault();
        searchOnScreen();
      }}
    >
      <FaultChoice />
      {!onResult && subject.edits.length > 0 && (
        <Checkbox checked={keepsEdits} onChange={(on) => choose({ keepsEdits: on })}>
          Keep the scenario’s {counted(subject.edits.length, 'edit')}
        </Checkbox>
      )}
      <div className="finder-fields">
        <label htmlFor="finder-finding">Look for</label>
        <Select
          id="finder-finding"
          value={finding ?? ''}
          options={FINDING_OPTIONS}
          onChange={(kind) => choose({ finding: kind || null })}
        />
        <label htmlFor="finder-runs">Runs</label>
        <Select
          id="finder-runs"
          value={String(runs)}
          options={RUN_OPTIONS}
          onChange={(count) => choose({ runs: Number(count) })}
        />
        <label htmlFor="finder-seed">Seed</label>
        <input
          id="finder-seed"
          className="field"
          type="number"
          required
          min={0}
          max={MOST_SEED}
          value={typedSeed}
          onChange={({ target }) => {
            setTypedSeed(target.value);
            if (target.validity.valid) choose({ seed: Number(target.value) });
          }}
        />
      </div>
      <div className="row">
        <Button ref={searchButton} type="submit" variant="primary">
          Search
        </Button>
        {running && <Button onClick={stop}>Stop</Button>}
      </div>
      {onResult && (
        <p className="soft">
          A result is on screen, and Search starts from it.{' '}
          <Button variant="link" onClick={() => void startSearch()}>
            Search the earlier scenario again
          </Button>
        </p>
      )}
      <FixChoice subject={subject} onResult={onResult} />
    </form>
  );
}
