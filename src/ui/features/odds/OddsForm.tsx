import { Plus, X } from 'lucide-react';
import { useRef } from 'react';
import { formatCount } from '../../../scenario/text.ts';
import { TIMING_NAMES } from '../../../scenario/timings.ts';
import type { Scenario } from '../../../scenario/types.ts';
import { MOST_SEED } from '../../../search/bounds.ts';
import { ODDS } from '../../../search/odds/study.ts';
import { cloudOf } from '../../../versions/profiles.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { Select } from '../../kit/Select.tsx';
import { rangeAround } from './choices.ts';
import { choose, stopStudy, useOdds } from './oddsStore.ts';
import { RangeFields, timingOptions } from './RangeFields.tsx';

const RUN_OPTIONS = [50, ODDS.sweptRuns, ODDS.runs, 5000].map(
  (runs) => [String(runs), formatCount(runs)] as const,
);

function Ranges({ subject }: { readonly subject: Scenario }) {
  const { ranges, sweep } = useOdds((state) => state.choices);
  const addButton = useRef<HTMLButtonElement>(null);
  const unused = TIMING_NAMES.find(
    (name) =>
      !cloudOf(subject).lacks.includes(name) && ![...ranges, sweep].some((each) => each?.timing === name),
  );
  const remove = (at: number) => {
    addButton.current?.focus();
    choose({ ranges: ranges.toSpliced(at, 1) });
  };
  return (
    <fieldset>
      <legend className="eyebrow">Timings that vary</legend>
      {ranges.map((range, at) => (
        <div key={at} className="odds-range">
          <Select
            aria-label={`Timing of range ${at + 1}`}
            value={range.timing}
            options={timingOptions(subject)}
            onChange={(timing) => choose({ ranges: ranges.with(at, rangeAround(timing, subject)) })}
          />
          <RangeFields
            range={range}
            name={range.timing}
            onChange={(next) => choose({ ranges: ranges.with(at, next) })}
          >
            <Button
              variant="quiet"
              icon={X}
              aria-label={`Remove the range of ${range.timing}`}
              onClick={() => remove(at)}
            />
          </RangeFields>
        </div>
      ))}
      <Button
        ref={addButton}
        icon={Plus}
        disabled={!unused}
        onClick={() => unused && choose({ ranges: [...ranges, rangeAround(unused, subject)] })}
      >
        Add a range
      </Button>
    </fieldset>
  );
}

function Sweep({ subject }: { readonly subject: Scenario }) {
  const { sweep, runs } = useOdds((state) => state.choices);
  return (
    <div className="odds-range">
      <label className="eyebrow" htmlFor="odds-sweep">
        Sweep a setting
      </label>
      <Select
        id="odds-sweep"
        value={sweep?.timing ?? ''}
        options={[['', 'none'], ...timingOptions(subject)]}
        onChange={(timing) =>
          choose({
            sweep: timing === '' ? null : rangeAround(timing, subject),
            runs: sweep ? runs : Math.min(runs, ODDS.sweptRuns),
          })
        }
      />
      {sweep && <RangeFields range={sweep} name="Sweep" onChange={(next) => choose({ sweep: next })} />}
    </div>
  );
}

export function OddsForm({ subject, onRun }: { readonly subject: Scenario; readonly onRun: () => void }) {
  const { choices, problem, attempt } = useOdds();
  const runButton = useRef<HTMLButtonElement>(null);
  const stop = () => {
    runButton.current?.focus();
    stopStudy();
  };
  return (
    <form
      className="odds-form"
      aria-label="What to vary"
      onSubmit={(event) => {
        event.preventDefault();
        onRun();
      }}
    >
      <div className="odds-choices">
        <Ranges subject={subject} />
        <Sweep subject={subject} />
        <div className="odds-counts">
          <label htmlFor="odds-runs">{choices.sweep ? 'Runs at each value' : 'Runs'}</label>
          <Select
            id="odds-runs"
            value={String(choices.runs)}
            options={RUN_OPTIONS}
            onChange={(runs) => choose({ runs: Number(runs) })}
          />
          <label htmlFor="odds-seed">Seed</label>
          <input
            id="odds-seed"
            className="field"
            type="number"
            required
            min={0}
            max={MOST_SEED}
            value={choices.seed}
            onChange={({ target }) => choose({ seed: target.value })}
          />
        </div>
      </div>
      {problem && <Callout tone="error">{problem}</Callout>}
      <div className="row">
        <Button ref={runButton} type="submit" variant="primary">
          Run
        </Button>
        {attempt?.state === 'running' && <Button onClick={stop}>Stop</Button>}
      </div>
    </form>
  );
}
