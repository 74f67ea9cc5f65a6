import { useEffect, useMemo, useState } from 'react';
import { planAt, usualMomentOf, type RemedyPlan } from '../../../explain/remedies/plan.ts';
import { byMerit, isGain, tryRemedy, type Trial } from '../../../explain/remedies/trial.ts';
import { outlookOf } from '../../../explain/remedies/words.ts';
import { formatTime } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { AsideHeader } from '../../state/Aside.tsx';
import { scrubTo } from '../../state/navigate.ts';
import { useRested } from '../../state/restedStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { useRemediesTitle } from './RemediesButton.tsx';
import { RemedyCard } from './RemedyCard.tsx';
import './remedies.css';

/** The playhead must have been still for this long before the runs begin. */
const SETTLING_MS = 150;

function goToWait(): void {
  const { analysis, playheadMs, select } = useWorkbench.getState();
  const atMs = planAt(analysis.run, playheadMs) ? undefined : usualMomentOf(analysis);
  if (atMs === undefined) return;
  select(null);
  scrubTo(atMs);
}

export function RemediesView() {
  const analysis = useRested((state) => state.drag?.analysis ?? state.analysis);
  const atMs = useRested((state) => state.drag?.before.playheadMs ?? state.playheadMs);
  const plan = useMemo(() => planAt(analysis.run, atMs), [analysis, atMs]);
  useEffect(goToWait, []);
  return (
    <>
      <AsideHeader title={useRemediesTitle()} />
      {plan ? (
        <Trials plan={plan} />
      ) : analysis.run.trace.ending === 'settled' ? (
        <p>
          Nothing waits at {formatTime(atMs)}.{' '}
          {usualMomentOf(analysis) !== undefined && (
            <Button variant="link" onClick={goToWait}>
              Go to the wait
            </Button>
          )}
        </p>
      ) : (
        <p>This run does not settle, so there is no end to set a remedy against.</p>
      )}
    </>
  );
}

/** Tries one remedy in each turn of the event loop, so that a large scenario does not freeze the page. */
function useTrials(plan: RemedyPlan): readonly Trial[] {
  const [done, setDone] = useState<{ readonly plan: RemedyPlan; readonly trials: readonly Trial[] }>();
  const trials = useMemo(() => (done?.plan === plan ? done.trials : []), [done, plan]);
  useEffect(() => {
    const next = plan.remedies[trials.length];
    if (!next) return undefined;
    const timer = setTimeout(
      () => setDone({ plan, trials: [...trials, tryRemedy(plan, next)] }),
      trials.length === 0 ? SETTLING_MS : 0,
    );
    return () => clearTimeout(timer);
  }, [plan, trials]);
  return trials;
}

function Trials({ plan }: { readonly plan: RemedyPlan }) {
  const trials = useTrials(plan);
  const isDone = trials.length === plan.remedies.length;
  const tried = plan.remedies
    .flatMap((remedy, place) => (trials[place] ? { remedy, trial: trials[place] } : []))
    .toSorted((a, b) => byMerit(a.trial, b.trial));
  const [helpful, others] = [
    tried.filter(({ trial }) => isGain(trial)),
    tried.filter(({ trial }) => !isGain(trial)),
  ];
  const cards = (some: typeof tried) =>
    some.map((each) => <RemedyCard key={each.remedy.label} plan={plan} {...each} />);
  return (
    <div className="remedies" aria-busy={!isDone}>
      <p role="status" aria-label="Outlook">
        {outlookOf(plan)}{' '}
        {isDone
          ? helpful.length === 0 && 'Nothing that was tried ends it sooner and keeps the data safe.'
          : 'Each remedy is being simulated…'}
      </p>
      {isDone && (
        <>
          <div role="group" aria-label="Remedies that help">
            {cards(helpful)}
          </div>
          {others.length > 0 && (
            <div role="group" aria-label="Remedies that do not help">
              <h3 className="eyebrow">Unsafe, or no help</h3>
              {cards(others)}
            </div>
          )}
        </>
      )}
    </div>
  );
}
