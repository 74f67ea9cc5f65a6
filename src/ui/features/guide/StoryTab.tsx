import type { ReactNode } from 'react';
import { inferredIn } from '../../../library/likeness.ts';
import { Glossed } from '../../kit/glossary/Glossed.tsx';
import { guideTo } from '../../state/guide.ts';
import { Callout } from '../../kit/Callout.tsx';
import { useRested } from '../../state/restedStore.ts';
import { FindingList } from './FindingList.tsx';
import { Section } from '../../kit/Section.tsx';

export function StoryTab({ children }: { readonly children: ReactNode }) {
  const analysis = useRested((state) => state.analysis);
  const { entry, side } = guideTo(analysis);
  const bug = entry?.bug;
  return (
    <>
      <header>
        <h2>{analysis.scenario.title ?? entry?.title ?? 'Untitled scenario'}</h2>
        {bug && (
          <p className="soft">
            {side === 'twin' ? 'One drag away from ' : 'From '}
            <a href={bug.source.url} target="_blank" rel="noreferrer">
              {bug.source.label}
            </a>
          </p>
        )}
      </header>
      {side === 'twin' && (
        <p>
          <b>This is the healthy twin: nothing goes wrong yet.</b> What follows happens only after the drag:
        </p>
      )}
      {bug && side === null && (
        <p className="soft">This run has been changed. The bug, as the library has it:</p>
      )}
      {entry && (
        <p>
          <Glossed text={entry.story} />
        </p>
      )}
      {bug?.caveat && <Callout tone="warning">{bug.caveat}</Callout>}
      {analysis.run.config.cloud.assumes && <p className="soft fine">{analysis.run.config.cloud.assumes}</p>}
      {analysis.findings.length > 0 && (
        <Section title="What goes wrong">
          <FindingList key={entry?.name} findings={analysis.findings} inferred={inferredIn(analysis, bug)} />
        </Section>
      )}
      {children}
    </>
  );
}
