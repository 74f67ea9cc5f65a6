import { useDeferredValue, useLayoutEffect, useMemo, useState } from 'react';
import * as v from 'valibot';
import { titleOfCause } from '../../../../course/drills/causes.ts';
import { bestFixOf } from '../../../../course/drills/debrief.ts';
import { causesOfDrill } from '../../../../course/drills/hints.ts';
import { incidentOf } from '../../../../course/drills/incident.ts';
import { packDrill } from '../../../../course/drills/link.ts';
import type { Drill } from '../../../../course/drills/types.ts';
import { planAt, usualMomentOf } from '../../../../explain/remedies/plan.ts';
import { counted, inWords } from '../../../../scenario/text.ts';
import type { Scenario } from '../../../../scenario/types.ts';
import { Callout } from '../../../kit/Callout.tsx';
import { Checkbox } from '../../../kit/Checkbox.tsx';
import { DurationField } from '../../../kit/DurationField.tsx';
import { Guard } from '../../../kit/Guard.tsx';
import { LinkField } from '../../../kit/LinkField.tsx';
import { orRefusal } from '../../../../scenario/reread.ts';
import { actionsAfter, withoutActionsAfter } from '../../../state/changes/operate.ts';
import { useRested } from '../../../state/restedStore.ts';
import { stored } from '../../../state/stored.ts';
import { useWorkbench } from '../../../state/store.ts';
import { useBaseAddress } from '../../../state/useBaseAddress.ts';
import { useVisit } from '../../../state/visit.ts';
import { Banner } from '../../../timeline/Banner.tsx';
import { HelpSheet } from '../../../timeline/commands/HelpSheet.tsx';
import { useCommandKeys } from '../../../timeline/commands/useCommandKeys.ts';
import { Transport } from '../../../timeline/transport/Transport.tsx';
import { useBorrowed } from '../borrowed.ts';
import { CourseHeader } from '../CourseHeader.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { putOnStage, useStage } from '../stage/stage.ts';
import { Verdict } from '../stage/Verdict.tsx';
import { TextField } from '../teach/fields.tsx';

const textsSchema = v.object({ title: v.string(), brief: v.string(), hint: v.string(), debrief: v.string() });
/** By the title of the scenario that they were written for. */
const kept = stored('drill-texts', {
  version: 1,
  read: (data) => v.parse(v.record(v.string(), textsSchema), data),
  perTab: true,
});
const NO_TEXTS = { title: '', brief: '', hint: '', debrief: '' };

const FIELDS = [
  ['title', 'Title, which must not give the cause away'],
  ['brief', 'What the trainee is told'],
  ['hint', 'A first hint'],
  ['debrief', 'What to take away'],
] as const;

export function DrillMaker() {
  const ownWork = useVisit(({ setAside }) => setAside);
  const opening = useWorkbench((state) => state.opening);
  const isStaged = useStage(({ owner }) => owner === ownWork?.scenario);
  const { timeline, pickers } = useBorrowed();
  useCommandKeys();

  useLayoutEffect(() => {
    if (!ownWork) return;
    putOnStage(ownWork.scenario, ownWork.scenario);
    useWorkbench.getState().seek(ownWork.playheadMs);
  }, [ownWork]);

  // The page comes at the playhead, so that must be where something waits.
  useLayoutEffect(() => {
    const { analysis, playheadMs, seek } = useWorkbench.getState();
    if (!planAt(analysis.run, playheadMs)) seek(usualMomentOf(analysis) ?? playheadMs);
  }, [opening, isStaged]);

  return (
    <div className="lesson">
      <CourseHeader title="Make a drill">{pickers}</CourseHeader>
      {isStaged && <DrillForm />}
      <main className="lesson-main" data-windows="false">
        <Banner>
          <Verdict />
        </Banner>
        <div className="stage">
          <Guard name="The timeline">{timeline}</Guard>
          <Transport />
        </div>
      </main>
      <HelpSheet />
    </div>
  );
}

function factsOf(scenario: Scenario, pagedMs: number) {
  const drill: Drill = { scenario, pagedMs, title: '', brief: '', hints: [], clues: [], debrief: '' };
  const [{ alert, plan }, fix] = [incidentOf(drill), bestFixOf(drill)];
  return {
    drill,
    alert,
    causes: inWords(causesOfDrill(drill).map((id) => `“${titleOfCause(id, scenario)}”`)),
    fix:
      fix.lines.length === 0 && plan.endMs === Infinity
        ? 'None. No safe remedy that can be typed ends this wait.'
        : fix.say,
  };
}

function DrillForm() {
  const { scenario, playheadMs } = useRested((state) => state.drag?.before ?? state);
  const pagedMs = useDeferredValue(playheadMs);
  const [written, setWritten] = useState(() => kept.load().value ?? {});
  const key = `of ${scenario.title ?? ''}`;
  const texts = written[key] ?? NO_TEXTS;
  const [keepsLater, setKeepsLater] = useState(false);
  const { address } = useBaseAddress();
  const laterCount = actionsAfter(scenario, pagedMs).length;
  const facts = useMemo(
    () => orRefusal(() => factsOf(keepsLater ? scenario : withoutActionsAfter(scenario, pagedMs), pagedMs)),
    [scenario, pagedMs, keepsLater],
  );
  const { hint, ...rest } = texts;
  const hash =
    facts instanceof Error
      ? null
      : `#drill/${packDrill({ ...facts.drill, ...rest, hints: hint.trim() ? [hint] : [] })}`;

  function write(next: typeof texts): void {
    const all = { ...written, [key]: next };
    setWritten(all);
    kept.save(all);
  }

  return (
    <section className="card" aria-label="Your drill">
      <div className="card-body">
        <h2>Page someone with this run</h2>
        <p className="soft">
          They get an alert at the playhead, and a prompt. The link holds the whole run, so it suits practice
          and not exams.
        </p>
        <DurationField
          label="The page comes at"
          valueMs={playheadMs}
          onCommit={useWorkbench.getState().seek}
        />
        {laterCount > 0 && (
          <Checkbox className="row" checked={keepsLater} onChange={setKeepsLater}>
            Keep the {counted(laterCount, 'action')} after the page
          </Checkbox>
        )}
        {facts instanceof Error ? (
          <Callout tone="warning">{facts.message}</Callout>
        ) : (
          <dl className="words">
            {Object.entries({ Alert: facts.alert, Cause: facts.causes, 'Best known fix': facts.fix }).map(
              ([term, text]) => (
                <div key={term}>
                  <dt>{term}</dt> <dd>{text}</dd>
                </div>
              ),
            )}
          </dl>
        )}
        {FIELDS.map(([field, label]) => (
          <TextField
            key={field}
            label={label}
            isTitle={field === 'title'}
            value={texts[field]}
            onChange={(text) => write({ ...texts, [field]: text })}
          />
        ))}
        {hash && <LinkField link={address + hash} />}
      </div>
      <footer className="card-footer">
        <LinkButton href="#drill">All drills</LinkButton>
        <span className="card-gap" />
        {hash && <LinkButton href={hash}>Try it</LinkButton>}
      </footer>
    </section>
  );
}
