import { useLayoutEffect } from 'react';
import type { Need } from '../../../explain/ingredients.ts';
import { whyChain, type WhyChain, type WhyStep } from '../../../explain/why.ts';
import { sameFinding } from '../../../judge/findings/lasting.ts';
import { mainFinding } from '../../../judge/summary/summary.ts';
import type { Analysis, Finding } from '../../../judge/types.ts';
import { formatTime } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { Tip } from '../../kit/Tip.tsx';
import { Section } from '../../kit/Section.tsx';
import { Unbroken } from '../../kit/Unbroken.tsx';
import { useRested } from '../../state/restedStore.ts';
import { goToEvent } from '../../state/navigate.ts';
import { AsideHeader, backToStory } from '../../state/Aside.tsx';
import { askWhy, useWhy } from '../../state/whyStore.ts';
import './explain.css';

const [STEP, EDIT] = ['this action or fault', 'the edit on this event'];
const NEEDS: Readonly<Record<Need, { readonly tag: string; readonly trial: string }>> = {
  step: { tag: 'needed', trial: `${STEP}, and did not have this finding` },
  edit: { tag: 'edit needed', trial: `${EDIT}, and did not have this finding` },
  'step-to-last': { tag: 'makes it last', trial: `${STEP}. It had this finding too, but there it ended` },
  'edit-to-last': {
    tag: 'edit makes it last',
    trial: `${EDIT}. It had this finding too, but there it ended`,
  },
};

/** After an edit it follows the same finding, or else the verdict's. */
function useChain(analysis: Analysis, asked: Finding | null): WhyChain | null {
  useLayoutEffect(() => {
    const { findings } = analysis;
    const finding =
      findings.find((each) => each === asked) ??
      findings.find((each) => asked && sameFinding(each, asked)) ??
      mainFinding(findings);
    if (!finding) return backToStory();
    const chain = whyChain(analysis, finding);
    useWhy.setState({ chain, spotlight: new Set(chain.steps.map(({ event }) => event.id)) });
  }, [analysis, asked]);
  return useWhy((state) => state.chain);
}

/** Its label, with what it takes to tell it from the others. */
function nameAmong(finding: Finding, { volumes, findings }: Analysis): string {
  const { label, volume, node, fromMs } = finding;
  const alike = findings.filter((other) => other.label === label && other.volume === volume);
  const onItsNode = alike.filter((other) => other.node === node);
  return [
    label,
    volumes.length > 1 && volume,
    onItsNode.length < alike.length && node,
    onItsNode.length > 1 && `from ${formatTime(fromMs)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function WhyView() {
  // A chain takes a run for each thing that it tests, so it waits for a drag to end.
  const analysis = useRested((state) => state.drag?.analysis ?? state.analysis);
  const asked = useWhy((state) => state.asked);
  const chain = useChain(analysis, asked);
  if (!chain) return null;
  const others = analysis.findings.filter((finding) => finding !== chain.finding);
  return (
    <>
      <AsideHeader title={`Why: ${chain.finding.label}`} subject={chain.finding === asked ? asked : null} />
      <ol className="plain-list chain why-events" aria-label="Chain of events">
        {chain.steps.map((step) => (
          <Step key={step.event.id} step={step} />
        ))}
      </ol>
      <p className="callout callout-error why-conclusion">
        <Unbroken text={chain.conclusion} />
      </p>
      {others.length > 0 && (
        <Section title="Other findings">
          {others.map((finding, index) => (
            <p key={index} className="why-other">
              <Button variant="link" onClick={() => askWhy(finding)}>
                {nameAmong(finding, analysis)}
              </Button>
            </p>
          ))}
        </Section>
      )}
    </>
  );
}

function Step({ step: { event, sentence, edits, needed, firstDivergence } }: { readonly step: WhyStep }) {
  const isSelected = useRested((state) => state.selection === event.id);
  return (
    <li data-tone={event.tone} aria-current={isSelected}>
      <button type="button" onClick={() => goToEvent(event)}>
        <span className="why-title">
          <time className="soft">{formatTime(event.atMs)}</time> <b>{event.label}</b>{' '}
          {firstDivergence && <span className="tag tag-bad">the views part here</span>}{' '}
          {needed && (
            <Tip text={`The run was tried without ${NEEDS[needed].trial}.`}>
              <span className="tag">{NEEDS[needed].tag}</span>
            </Tip>
          )}
        </span>
        <Unbroken text={sentence} />{' '}
        {edits.length > 0 && (
          <span className="why-edit">
            <Unbroken text={edits.join(' ')} />
          </span>
        )}
      </button>
    </li>
  );
}
