import { useEffect, useReducer } from 'react';
import { Callout } from '../kit/Callout.tsx';
import { Section } from '../panel/Section.tsx';
import { useWorkbench } from '../store.ts';
import { DRAFTS_KEPT, resumeDraft, useDraft } from './drafts.ts';
import { SaveForm } from './SaveForm.tsx';
import { drafts, namedScenarios } from './work.ts';
import { WorkRow } from './WorkRow.tsx';

export function SavedTab() {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  useEffect(() => namedScenarios.watch(refresh), []);
  useEffect(() => drafts.watch(refresh), []);
  const { current, problem: draftProblem } = useDraft();
  const { value: named = [], problem = draftProblem } = namedScenarios.list();
  const latestFirst = (drafts.list().value ?? []).toSorted(
    (a, b) => (b.value?.savedAt ?? 0) - (a.value?.savedAt ?? 0),
  );

  return (
    <>
      {problem && (
        <Callout tone="warning">
          {problem.message} Use Share to keep the scenario as a link or a file.
        </Callout>
      )}
      <SaveForm onSaved={refresh} />
      <Section title="Named scenarios">
        <p className="soft fine">They stay in this browser until you delete them or clear its site data.</p>
        <ul className="item-list">
          {named.map((entry) => (
            <WorkRow
              key={entry.name}
              title={entry.name}
              loaded={entry}
              place={namedScenarios.at(entry.name)}
              onOpen={({ scenario }) => useWorkbench.getState().open({ scenario })}
              onDeleted={refresh}
            />
          ))}
        </ul>
      </Section>
      <Section title="Drafts">
        <p className="soft fine">
          Each scenario that you change is kept as a draft. Only the latest {DRAFTS_KEPT} stay, so name what
          matters.
        </p>
        <ul className="item-list">
          {latestFirst.map((entry) => (
            <WorkRow
              key={entry.name}
              loaded={entry}
              onScreen={entry.name === current?.name}
              place={drafts.at(entry.name)}
              onOpen={(work) => resumeDraft(entry.name, work)}
              onDeleted={refresh}
            />
          ))}
        </ul>
      </Section>
    </>
  );
}
