import type { Diagnosis } from '../../../import/bugs/match.ts';
import type { Cause, Reason } from '../../../import/causes/cause.ts';
import type { Overview } from '../../../import/inquiry.ts';
import { capitalised, distinctPlaces, placeOf } from '../../../import/words.ts';
import { libraryEntry } from '../../../library/index.ts';
import { Button } from '../../kit/Button.tsx';
import { Section } from '../../kit/Section.tsx';
import { CommandLine } from '../../kit/CommandLine.tsx';
import { NextSteps } from './NextSteps.tsx';
import { reproduce, useImport } from './importStore.ts';

const MOST_OTHER_CAUSES = 20;

export function DiagnosisTab({ causes, diagnoses, reading, nextSteps, volume, worries }: Overview) {
  const [cause, ...others] = causes;
  return (
    <>
      {cause && <CauseDetails {...cause} />}
      {worries.disagreements.length > 0 && (
        <Section title="Snapshots that disagree">
          {worries.disagreements.map((text) => (
            <p key={text}>{capitalised(text)}.</p>
          ))}
          <p className="soft">If they were taken at different times, take them again together.</p>
        </Section>
      )}
      {diagnoses.map((diagnosis) => (
        <Bug key={`${volume.id} ${diagnosis.name}`} diagnosis={diagnosis} open={!cause} />
      ))}
      {others.slice(0, MOST_OTHER_CAUSES).map((other, place) => (
        <details key={`${volume.id} ${place}`} className="import-match" data-cause={other.id}>
          <summary>
            {other.isOver ? 'Earlier' : 'Also'}: <b>{other.title}</b>{' '}
            <span className="tag">{other.confidence} confidence</span>
          </summary>
          <div>
            <p>{other.summary}</p>
            <CauseDetails {...other} />
          </div>
        </details>
      ))}
      {reading.length > 0 && <Reading names={reading} />}
      {cause ? (
        nextSteps.length > 0 && (
          <details className="import-match">
            <summary>More to collect</summary>
            <NextSteps steps={nextSteps} />
          </details>
        )
      ) : (
        <NextSteps steps={nextSteps} />
      )}
    </>
  );
}

function CauseDetails({ outlook, evidence, settle }: Cause) {
  return (
    <>
      <Section title="Does it clear?">
        <p>{outlook}</p>
      </Section>
      <Section title="The lines that show it">
        <Reasons reasons={evidence} />
      </Section>
      <Section title="To settle it">
        <CommandLine {...settle} />
      </Section>
    </>
  );
}

function Story({ name }: { readonly name: string }) {
  const entry = libraryEntry(name);
  return (
    <p>
      {entry?.story}{' '}
      <a href={entry?.bug?.source.url} target="_blank" rel="noreferrer">
        {entry?.bug?.source.label}
      </a>
    </p>
  );
}

function Bug({ diagnosis, open }: { readonly diagnosis: Diagnosis; readonly open: boolean }) {
  const { name, title, confidence, evidence, settle } = diagnosis;
  return (
    <details className="import-match" open={open} data-bug={name}>
      <summary>
        Known bug: <b>{title}</b> <span className="tag">{confidence} confidence</span>
      </summary>
      <div>
        <Story name={name} />
        <Reasons reasons={evidence} />
        <CommandLine command={settle.command} shows={`If this is the bug: ${settle.shows}`} />
        <div>
          <Button aria-label={`Reproduce this one: ${title}`} onClick={() => reproduce(name)}>
            Reproduce this one
          </Button>
        </div>
      </div>
    </details>
  );
}

function Reading({ names }: { readonly names: readonly string[] }) {
  return (
    <details className="import-match" data-reading>
      <summary>Further reading</summary>
      <div>
        <p className="soft">
          These bugs in the library end the same way. Your lines do not show that it is one of them.
        </p>
        {names.map((name) => (
          <Section key={name} title={libraryEntry(name)?.title ?? name}>
            <Story name={name} />
          </Section>
        ))}
      </div>
    </details>
  );
}

function Reasons({ reasons }: { readonly reasons: readonly Reason[] }) {
  return (
    <ul className="import-reasons">
      {reasons.map(({ text, lines }, place) => (
        <li key={place}>
          {text}{' '}
          {distinctPlaces(lines).map((line) => (
            <Button key={line.id} variant="link" onClick={() => useImport.setState({ selection: line.id })}>
              {placeOf(line)}
            </Button>
          ))}
        </li>
      ))}
    </ul>
  );
}
