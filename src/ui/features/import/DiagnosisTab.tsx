import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Diagnosis } from '../../../import/diagnose/diagnose.ts';
import type { SuggestedCommand } from '../../../import/diagnose/next-steps.ts';
import type { Reason } from '../../../import/diagnose/rank.ts';
import type { Overview } from '../../../import/inquiry.ts';
import { capitalised, distinctPlaces, placeOf } from '../../../import/words.ts';
import { libraryEntry } from '../../../library/index.ts';
import { counted } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { Section } from '../../kit/Section.tsx';
import { reproduce, useImport } from './importStore.ts';

const MOST_UNSEEN = 4;
const FIRST_REASONS = 6;

export function DiagnosisTab({ diagnoses, nextSteps, volume, worries }: Overview) {
  const steps = useRef<HTMLDivElement>(null);
  function showSteps() {
    steps.current?.querySelector('button')?.focus({ preventScroll: true });
    steps.current?.scrollIntoView();
  }
  return (
    <>
      {diagnoses[0]?.confidence === 'low' && nextSteps.length > 0 && (
        <p>
          To know more:{' '}
          <Button variant="link" onClick={showSteps}>
            {counted(nextSteps.length, 'command')} to run next
          </Button>
        </p>
      )}
      {worries.disagreements.length > 0 && (
        <Section title="Snapshots that disagree">
          {worries.disagreements.map((text) => (
            <p key={text}>{capitalised(text)}.</p>
          ))}
          <p className="soft">If they were taken at different times, take them again together.</p>
        </Section>
      )}
      {diagnoses.map((diagnosis, place) => (
        <Match key={`${volume.id} ${diagnosis.name}`} diagnosis={diagnosis} open={place === 0} />
      ))}
      {diagnoses.length === 0 && (
        <p>
          A bug is named only when the logs show something that it does, and that no healthy run of the model
          does.
        </p>
      )}
      <div ref={steps}>
        <NextSteps steps={nextSteps} />
      </div>
    </>
  );
}

function Match({ diagnosis, open }: { readonly diagnosis: Diagnosis; readonly open: boolean }) {
  const { name, title, confidence, evidence, against, unseen, settle } = diagnosis;
  const entry = libraryEntry(name);
  return (
    <details className="import-match" open={open} data-bug={name}>
      <summary>
        <b>{title}</b> <span className="tag">{confidence} confidence</span>
      </summary>
      <div>
        <p>
          {entry?.story}{' '}
          <a href={entry?.bug?.source.url} target="_blank" rel="noreferrer">
            {entry?.bug?.source.label}
          </a>
        </p>
        <Reasons title="For" reasons={evidence} />
        <Reasons title="Against" reasons={against} />
        {settle && (
          <div className="panel-section">
            <h3 className="eyebrow">What would settle it</h3>
            <Command command={settle.command} shows={`If this is the bug: ${settle.shows}`} />
          </div>
        )}
        {unseen.length > 0 && (
          <div className="panel-section">
            <h3 className="eyebrow">In the bug’s logs, but not in these</h3>
            <ul className="import-reasons soft">
              {unseen.slice(0, MOST_UNSEEN).map((text) => (
                <li key={text}>{text}</li>
              ))}
            </ul>
          </div>
        )}
        <div>
          <Button aria-label={`Reproduce this one: ${title}`} onClick={() => reproduce(name)}>
            Reproduce this one
          </Button>
        </div>
      </div>
    </details>
  );
}

function Reasons({ title, reasons }: { readonly title: string; readonly reasons: readonly Reason[] }) {
  const [whole, setWhole] = useState(false);
  const others = reasons.length - FIRST_REASONS;
  return (
    <div className="panel-section">
      <h3 className="eyebrow">{title}</h3>
      {reasons.length === 0 && <p className="soft">No line.</p>}
      <ul className="import-reasons">
        {reasons.slice(0, whole || others < 2 ? undefined : FIRST_REASONS).map(({ text, lines }) => (
          <li key={text}>
            {text}{' '}
            {distinctPlaces(lines).map((line) => (
              <Button key={line.id} variant="link" onClick={() => useImport.setState({ selection: line.id })}>
                {placeOf(line)}
              </Button>
            ))}
          </li>
        ))}
      </ul>
      {others >= 2 && (
        <p>
          <Button variant="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
            {whole ? 'Show fewer' : `Show ${others} more`}
          </Button>
        </p>
      )}
    </div>
  );
}

export function NextSteps({ steps }: { readonly steps: readonly SuggestedCommand[] }) {
  if (steps.length === 0) return null;
  return (
    <Section title="Commands to run next">
      <p className="soft">Add what they print with “Add logs”.</p>
      {steps.map((step) => (
        <Command key={step.command} {...step} />
      ))}
    </Section>
  );
}

function Command({ command, shows }: SuggestedCommand) {
  const [outcome, setOutcome] = useState<'copied' | 'refused' | null>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(command);
      setOutcome('copied');
    } catch {
      setOutcome('refused');
    }
  }
  return (
    <div className="import-command">
      <code>{command}</code>
      <Button
        variant="quiet"
        icon={outcome === 'copied' ? Check : Copy}
        aria-label={`${outcome === 'copied' ? 'Copied' : 'Copy'} ${command}`}
        onClick={() => void copy()}
        onBlur={() => setOutcome(null)}
      />
      <p className="soft fine">
        {outcome === 'refused' ? 'The browser refused the clipboard. Copy it by hand.' : shows}
      </p>
    </div>
  );
}
