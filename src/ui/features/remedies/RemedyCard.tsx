import { useMemo, useState } from 'react';
import { runbookOf, type Errand } from '../../../cluster/runbook/runbook.ts';
import type { Remedy } from '../../../explain/remedies/candidates.ts';
import { restingMs, type RemedyPlan } from '../../../explain/remedies/plan.ts';
import { isGain, lastMomentOf, type Trial } from '../../../explain/remedies/trial.ts';
import { gainOf, HARM_TITLES } from '../../../explain/remedies/words.ts';
import { positionAfter } from '../../../judge/history/position.ts';
import { withActions } from '../../../model/carry/carry-edits.ts';
import { formatTime } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { CommandLine } from '../../kit/CommandLine.tsx';
import { Unbroken } from '../../kit/Unbroken.tsx';
import { backToStory } from '../../state/Aside.tsx';
import { orRefusal } from '../../../scenario/reread.ts';
import { useWorkbench } from '../../state/store.ts';

interface RemedyCardProps {
  readonly plan: RemedyPlan;
  readonly remedy: Remedy;
  readonly trial: Trial;
}

export function RemedyCard(props: RemedyCardProps) {
  const { plan, remedy, trial } = props;
  const [isOpen, setOpen] = useState(false);
  const [worst] = trial.harms;
  return (
    <details
      className="remedy"
      data-outcome={trial.outcome}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <span>{remedy.label}</span>{' '}
        <span className="remedy-tags">
          <span className={isGain(trial) ? 'tag tag-good' : 'tag'}>
            <Unbroken text={gainOf(trial, plan)} />
          </span>{' '}
          {worst && (
            <span className={`tag tag-${worst.kind === 'data' ? 'bad' : 'warning'}`}>
              {HARM_TITLES[worst.kind]}
            </span>
          )}{' '}
          {trial.outcome === 'helps' && <span className="tag tag-bad">leaves something stuck</span>}
        </span>
      </summary>
      {isOpen && <Particulars {...props} />}
    </details>
  );
}

function add({ plan, remedy, trial }: RemedyCardProps): void {
  const { scenario, edit, notify } = useWorkbench.getState();
  const changed = orRefusal(() =>
    withActions(scenario, ...trial.scenario.actions.slice(scenario.actions.length)),
  );
  if (changed instanceof Error) return notify({ tone: 'error', text: changed.message });
  edit(changed);
  backToStory();
  notify({ tone: 'info', text: `Added at ${formatTime(plan.atMs)}: ${remedy.label}. Undo takes it back.` });
}

function deadlineOf({ plan, remedy }: RemedyCardProps): string {
  const isEndless = plan.endMs === Infinity;
  const latestMs = isEndless
    ? Math.max(plan.atMs, restingMs(useWorkbench.getState().analysis, plan.wait))
    : plan.endMs;
  const lastMs = lastMomentOf(plan, remedy, latestMs);
  return isEndless && lastMs === latestMs
    ? `None was found. It still helps at ${formatTime(lastMs)}.`
    : `${formatTime(lastMs)}. Five seconds later it is unsafe, or saves 10 s at most.`;
}

function Errands({ title, errands }: { readonly title: string; readonly errands: readonly Errand[] }) {
  if (errands.length === 0) return null;
  return (
    <>
      <dt className="eyebrow">{title}</dt>
      {errands.map(({ say, command }) => (
        <dd key={say}>
          {say} {command && <CommandLine command={command} />}
        </dd>
      ))}
    </>
  );
}

function Particulars(props: RemedyCardProps) {
  const { plan, remedy, trial } = props;
  const { commands, how, risk, check, undo } = runbookOf(remedy, {
    run: plan.run,
    ...positionAfter(plan.run, plan.atMs),
  });
  const deadline = useMemo(
    () => (isGain(trial) ? deadlineOf({ plan, remedy, trial }) : null),
    [plan, remedy, trial],
  );
  const found = [
    ...trial.harms.map(({ sentence }) => sentence),
    ...(trial.outcome === 'helps' ? [`In the end, ${trial.left}.`] : []),
  ];
  return (
    <>
      <dl>
        <Errands
          title="In this run"
          errands={[
            {
              say:
                found.join(' ') || (isGain(trial) ? 'It does no damage.' : 'It does not shorten the wait.'),
            },
          ]}
        />
        <Errands title="Risk" errands={risk ? [{ say: risk }] : []} />
        <Errands title="Check first" errands={[check]} />
        <Errands title="Do it" errands={[{ say: how ?? '', command: commands.join('\n') }]} />
        <Errands title="Undo afterwards" errands={undo} />
        <Errands title="Last moment" errands={deadline ? [{ say: deadline }] : []} />
      </dl>
      <Button onClick={() => add(props)}>Add it to the run</Button>
    </>
  );
}
