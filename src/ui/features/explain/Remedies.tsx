import { useEffect, useMemo, useState } from 'react';
import { remedyPlan, type RemedyPlan } from '../../../explain/remedies.ts';
import { tryRemedy, type RemedyOutcome } from '../../../explain/try-remedy.ts';
import type { Analysis } from '../../../judge/types.ts';
import { formatTime } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { Section } from '../../kit/Section.tsx';
import { useWorkbench } from '../../state/store.ts';
import './explain.css';

const OUTCOMES: Readonly<Record<RemedyOutcome['outcome'], { title: string; tag: string }>> = {
  heals: { title: 'heals', tag: 'tag tag-good' },
  unsafe: { title: 'unsafe', tag: 'tag tag-bad' },
  undecided: { title: 'undecided', tag: 'tag tag-warning' },
  helps: { title: 'helps', tag: 'tag tag-warning' },
  'still-stuck': { title: 'no cure', tag: 'tag' },
};

export function Remedies({ analysis }: { readonly analysis: Analysis }) {
  const plan = useMemo(() => remedyPlan(analysis), [analysis]);
  const [askedFor, setAskedFor] = useState<RemedyPlan | null>(null);
  if (!plan) return null;
  if (askedFor !== plan) {
    return (
      <p>
        <Button onClick={() => setAskedFor(plan)}>What would clear it?</Button>
      </p>
    );
  }
  return <RemedyList analysis={analysis} plan={plan} />;
}

/** Tries one remedy in each turn of the event loop, so that a large scenario does not freeze the page. */
function useOutcomes(analysis: Analysis, plan: RemedyPlan): readonly RemedyOutcome[] {
  const [outcomes, setOutcomes] = useState<readonly RemedyOutcome[]>([]);
  useEffect(() => {
    const next = plan.remedies[outcomes.length];
    if (!next) return undefined;
    const timer = setTimeout(() => setOutcomes([...outcomes, tryRemedy(analysis, plan, next)]));
    return () => clearTimeout(timer);
  }, [analysis, plan, outcomes]);
  return outcomes;
}

function RemedyList({ analysis, plan }: { readonly analysis: Analysis; readonly plan: RemedyPlan }) {
  const outcomes = useOutcomes(analysis, plan);
  const isDone = outcomes.length === plan.remedies.length;
  const show = (label: string, { scenario }: RemedyOutcome) => {
    const { edit, seek, select, notify } = useWorkbench.getState();
    edit(scenario);
    select(null);
    seek(plan.atMs);
    notify({ tone: 'info', text: `Added at ${formatTime(plan.atMs)}: ${label}. Undo takes it back.` });
  };
  return (
    <Section title="What would clear it?">
      <p
        className="soft fine"
        ref={(element) => {
          if (isDone) element?.scrollIntoView({ block: 'start' });
        }}
      >
        Each is simulated at {formatTime(plan.atMs)}. Click one to see its run.
      </p>
      <ul className="plain-list remedies" aria-busy={!isDone}>
        {plan.remedies.map(({ label }, index) => {
          const result = outcomes[index];
          return (
            <li key={label}>
              <button type="button" disabled={!result} onClick={() => result && show(label, result)}>
                <span>{label}</span>{' '}
                {result && (
                  <span className={OUTCOMES[result.outcome].tag}>{OUTCOMES[result.outcome].title}</span>
                )}{' '}
                {result && result.outcome !== 'still-stuck' && (
                  <span className="soft fine">{result.detail}</span>
                )}
              </button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
