import { useState } from 'react';
import { entryBehind } from '../../../../library/index.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { useBuilder } from '../../../state/builderStore.ts';
import { sameScenario } from '../../../../scenario/reread.ts';
import { useEscape } from '../../../kit/escape.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { whenWorkedOut } from '../../../state/longRuns.ts';
import { useWorkbench } from '../../../state/store.ts';
import { rememberName, useDraft } from '../../../state/drafts.ts';
import { namedScenarios } from '../../../state/work.ts';

const LONGEST_NAME = 120;

export function titleOf(scenario: Scenario): string {
  return scenario.title ?? entryBehind(scenario)?.title ?? 'Untitled scenario';
}

export function openNamed(name: string, scenario: Scenario): void {
  whenWorkedOut(scenario, () => {
    useWorkbench.getState().open({ scenario });
    rememberName(name);
  });
}

type Outcome =
  | { readonly is: 'saved' }
  | { readonly is: 'refused'; readonly why: string }
  /** `savedAt` is of the version that the user is asked about. Another tab may save again meanwhile. */
  | { readonly is: 'taken'; readonly savedAt: number };

function saveAs(name: string, scenario: Scenario, replacing?: number): Outcome {
  if (name === '') return { is: 'refused', why: 'Give it a name.' };
  if (name.length > LONGEST_NAME)
    return { is: 'refused', why: `A name has at most ${LONGEST_NAME} characters.` };
  const place = namedScenarios.at(name);
  const old = place.load().value;
  if (old && old.savedAt !== replacing && !sameScenario(old.scenario, scenario)) {
    return { is: 'taken', savedAt: old.savedAt };
  }
  const problem = place.save({ scenario, savedAt: Date.now() });
  if (problem?.reason === 'too-new')
    return { is: 'refused', why: 'A newer Volrace has used that name. Choose another.' };
  return problem ? { is: 'refused', why: problem.message } : { is: 'saved' };
}

export function SaveForm({ onSaved }: { readonly onSaved: () => void }) {
  const scenario = useWorkbench((state) => state.drag?.before.scenario ?? state.scenario);
  const savedAs = useDraft((state) => state.savedAs);
  const typed = useBuilder((state) => state.nameToSave);
  const [last, setLast] = useState<{ name: string; scenario: Scenario; outcome: Outcome }>();
  const text = typed ?? savedAs ?? titleOf(scenario).slice(0, LONGEST_NAME);
  const name = text.trim();
  const outcome = last?.name === name && last.scenario === scenario ? last.outcome : undefined;
  const hasPendingYaml = useBuilder((state) => state.typed?.applied === false);
  useEscape(() => setLast(undefined), outcome?.is === 'taken');
  const save = (replacing?: number) => {
    const titled = scenario.title || entryBehind(scenario) ? scenario : { ...scenario, title: name };
    const result = saveAs(name, titled, replacing);
    if (result.is === 'saved') {
      useWorkbench.getState().edit(titled);
      rememberName(name);
    }
    setLast({ name, scenario: result.is === 'saved' ? titled : scenario, outcome: result });
    onSaved();
  };

  return (
    <form
      className="form"
      onSubmit={(submission) => {
        submission.preventDefault();
        save();
      }}
    >
      <div className="form-control">
        <input
          className="field"
          aria-label="Name to save it under"
          autoComplete="off"
          value={text}
          onChange={({ target }) => useBuilder.setState({ nameToSave: target.value })}
        />
        <Button type="submit" variant="primary">
          Save
        </Button>
      </div>
      <div aria-live="polite">
        {outcome?.is === 'saved' && (
          <p className="soft fine">
            Saved as “{name}”.{hasPendingYaml && ' Your unfinished YAML is not part of it.'}
          </p>
        )}
        {outcome?.is === 'refused' && <Callout tone="error">Not saved. {outcome.why}</Callout>}
        {outcome?.is === 'taken' && (
          <Callout tone="warning">
            <p>A different scenario is saved as “{name}”. Replace it, or give this one another name.</p>
            <div className="row">
              <Button onClick={() => save(outcome.savedAt)}>Replace it</Button>
            </div>
          </Callout>
        )}
      </div>
    </form>
  );
}
