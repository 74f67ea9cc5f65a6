import { useEffect, useReducer, useState } from 'react';
import { Confirm } from '../../../kit/Confirm.tsx';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { Section } from '../../../kit/Section.tsx';
import { keepDraft, resumeDraft, useDraft } from '../../../state/drafts.ts';
import { whenWorkedOut } from '../../../state/longRuns.ts';
import { openNamed, SaveForm } from './SaveForm.tsx';
import { drafts, namedScenarios } from '../../../state/work.ts';
import { WorkRow } from './WorkRow.tsx';

const DRAFTS_SHOWN = 10;

export function SavedTab() {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  useEffect(() => namedScenarios.watch(refresh), []);
  useEffect(() => drafts.watch(refresh), []);
  const draftProblem = useDraft((state) => state.problem);
  const { value: named = [], problem = draftProblem } = namedScenarios.list();
  const onDeleted = () => {
    // That may have made room for the draft.
    if (draftProblem) keepDraft();
    refresh();
  };

  return (
    <>
      {problem && (
        <Callout tone="warning">
          {problem.message} {problem.reason === 'full' && 'Delete something below to make room.'} Use Share to
          keep the scenario as a link or a file.
        </Callout>
      )}
      <SaveForm onSaved={refresh} />
      <Section title="Named scenarios">
        <p className="soft fine">
          {named.length === 0 && 'None yet.'} They stay in this browser until you delete them or clear its
          site data.
        </p>
        <ul className="plain-list item-list" aria-label="Named scenarios">
          {named.map((entry) => (
            <WorkRow
              key={entry.name}
              title={entry.name}
              loaded={entry}
              place={namedScenarios.at(entry.name)}
              onOpen={({ scenario }) => openNamed(entry.name, scenario)}
              onDeleted={onDeleted}
            />
          ))}
        </ul>
      </Section>
      <Drafts onDeleted={onDeleted} />
    </>
  );
}

function Drafts({ onDeleted }: { readonly onDeleted: () => void }) {
  const { current, problem } = useDraft();
  const onScreen = problem ? undefined : current?.name;
  const [showAll, setShowAll] = useState(false);
  const [asking, setAsking] = useState(false);
  const all = (drafts.list().value ?? []).toSorted(
    (a, b) => (b.value?.savedAt ?? 0) - (a.value?.savedAt ?? 0),
  );
  // A draft that cannot be read is always shown, and is never deleted along with others.
  const older = all.slice(DRAFTS_SHOWN).filter(({ name, value }) => value && name !== current?.name);
  const deleteOlder = () => {
    for (const { name } of older) drafts.at(name).remove();
    setAsking(false);
    onDeleted();
  };

  return (
    <Section title="Drafts">
      <p className="soft fine">Each scenario that you change is kept here automatically.</p>
      <ul className="plain-list item-list" aria-label="Drafts">
        {all
          .filter((entry) => showAll || !older.includes(entry))
          .map((entry) => (
            <WorkRow
              key={entry.name}
              loaded={entry}
              onScreen={entry.name === onScreen}
              place={drafts.at(entry.name)}
              onOpen={(work) =>
                entry.name !== onScreen && whenWorkedOut(work.scenario, () => resumeDraft(entry.name, work))
              }
              onDeleted={onDeleted}
            />
          ))}
      </ul>
      {older.length > 0 && (
        <div className="row">
          <Button aria-expanded={showAll} onClick={() => setShowAll(!showAll)}>
            {showAll ? 'Hide' : 'Show'} {older.length} older
          </Button>
          <Button variant="quiet" onClick={() => setAsking(true)}>
            Delete the older ones
          </Button>
        </div>
      )}
      {asking && older.length > 0 && (
        <Confirm action="Delete for good" onConfirm={deleteOlder} onCancel={() => setAsking(false)}>
          The latest {DRAFTS_SHOWN} drafts stay, as does the one on screen. Undo cannot bring back the others.
        </Confirm>
      )}
    </Section>
  );
}
