import { useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { causeChoicesOf } from '../../../../course/drills/causes.ts';
import {
  bestFixOf,
  GRADES,
  gradeOf,
  HEAD_START_MS,
  leftToUndo,
  outcomeOf,
  outcomeOfScript,
  withCommandsNoted,
} from '../../../../course/drills/debrief.ts';
import { causesOfDrill, hintsOf } from '../../../../course/drills/hints.ts';
import { incidentOf } from '../../../../course/drills/incident.ts';
import type { Drill, Script } from '../../../../course/drills/types.ts';
import { isPodWait } from '../../../../explain/remedies/wait.ts';
import { formatSpan, inWords } from '../../../../scenario/text.ts';
import { Button } from '../../../kit/Button.tsx';
import { CommandLine } from '../../../kit/CommandLine.tsx';
import { useInitialFocus } from '../../../kit/focus.ts';
import { Section } from '../../../kit/Section.tsx';
import { showView } from '../../../state/navigate.ts';
import { useWorkbench } from '../../../state/store.ts';
import { Banner } from '../../../timeline/Banner.tsx';
import { HelpSheet } from '../../../timeline/commands/HelpSheet.tsx';
import { useCommandKeys } from '../../../timeline/commands/useCommandKeys.ts';
import { Transport } from '../../../timeline/transport/Transport.tsx';
import { addProgress } from '../progress/progressStore.ts';
import { Showing } from '../stage/Showing.tsx';
import { putOnStage } from '../stage/stage.ts';
import { Verdict } from '../stage/Verdict.tsx';
import { pageAtRandom } from './DrillList.tsx';
import { DrillHeader } from './OnCall.tsx';
import { Outcomes, type Outcome } from './Outcomes.tsx';
import { freshHashOf, progressKeyOf, type DrillPlace } from './places.ts';
import type { Shift } from './useShift.ts';

interface Row extends Outcome {
  readonly script?: Script;
}

function rowsOf(
  drill: Drill,
  { session, exchanges }: Pick<Shift, 'session' | 'exchanges'>,
): [own: Row, nothing: Row, best: Row, ...Row[]] {
  const scripted = (who: string, script: Script): Row => ({
    who,
    script,
    trial: outcomeOfScript(drill, script),
  });
  const fix = bestFixOf(drill);
  const isHopeless = fix.lines.length === 0 && incidentOf(drill).plan.endMs === Infinity;
  const own = outcomeOf(drill, session.run.scenario);
  return [
    { who: 'You', trial: { ...own, scenario: withCommandsNoted(own.scenario, exchanges) } },
    { who: 'Doing nothing', trial: outcomeOf(drill, drill.scenario) },
    scripted(isHopeless ? 'No safe fix is known' : 'The best known fix', fix),
    ...(drill.tempting ? [scripted('The tempting mistake', drill.tempting)] : []),
  ];
}

export function Debrief({ drill, name, shift }: DrillPlace & { readonly shift: Shift }) {
  const { session, exchanges, hintsShown } = shift;
  const { plan } = incidentOf(drill);
  const rows = useMemo(() => rowsOf(drill, { session, exchanges }), [drill, session, exchanges]);
  const [own, , best] = rows;
  const [chosen, setChosen] = useState(own);
  const causes = causesOfDrill(drill);
  const grade = gradeOf(own.trial, best.trial);
  const isCauseRight = causes.some((cause) => cause === shift.cause);
  const wasShown = hintsShown >= hintsOf(drill).length - 1;
  const heading = useInitialFocus<HTMLHeadingElement>();
  const inCluster = useWorkbench(({ view }) => view === 'cluster');
  useCommandKeys();

  useEffect(() => {
    if (name && grade === 'good' && isCauseRight)
      addProgress({ [progressKeyOf(name)]: wasShown ? 'shown' : 'solved' });
  }, [name, grade, isCauseRight, wasShown]);

  useLayoutEffect(() => {
    putOnStage(chosen.trial.scenario, chosen.trial.scenario);
    showView('cluster');
    useWorkbench.getState().seek(drill.pagedMs);
  }, [chosen, drill]);

  return (
    <div className="lesson">
      <DrillHeader drill={drill} />
      <section className="card" aria-label="Debrief">
        <div className="card-body">
          <h2
            ref={heading}
            tabIndex={-1}
            className="drill-grade"
            data-verdict={
              grade === 'good' ? 'healthy' : grade === 'slow' || grade === 'costly' ? 'healed' : 'stuck'
            }
          >
            {GRADES[grade]}
            {grade === 'good' && !isCauseRight && ', but the cause is not named'}
          </h2>
          <Cause named={shift.cause} drill={drill} />
          <Section
            title={
              isPodWait(plan.wait) ? 'From the page until the pod runs' : 'From the page until it is over'
            }
          >
            <Outcomes plan={plan} rows={rows} chosen={chosen} onChoose={setChosen} />
            <p className="soft fine">
              Commands other than yours are typed {formatSpan(HEAD_START_MS)} after the page.
            </p>
          </Section>
          <Account row={chosen} drill={drill} isOwn={chosen === own} />
          {drill.debrief && (
            <Section title="What to take away">
              <p className="drill-text">{drill.debrief}</p>
            </Section>
          )}
          {drill.clues.length > 0 && (
            <Section title="How to tell">
              {drill.clues.map(({ command, means }) => (
                <CommandLine key={command} command={command} shows={means} />
              ))}
            </Section>
          )}
        </div>
        <footer className="card-footer">
          <Button onClick={() => (name ? location.assign(freshHashOf(name)) : shift.restart())}>
            Try it again
          </Button>
          <span className="card-gap" />
          <Button variant="primary" onClick={() => pageAtRandom(name)}>
            Page me again
          </Button>
        </footer>
      </section>
      <main className="lesson-main" data-windows="false">
        <Banner>
          <Verdict isAfterPage>
            <Button aria-pressed={inCluster} onClick={() => showView(inCluster ? 'lanes' : 'cluster')}>
              Cluster
            </Button>
          </Verdict>
        </Banner>
        <Showing>
          <Transport />
        </Showing>
      </main>
      <HelpSheet />
    </div>
  );
}

function Cause({ named, drill }: { readonly named: string; readonly drill: Drill }) {
  const causes = causesOfDrill(drill);
  const titles = new Map<string, string>(
    causeChoicesOf(drill.scenario).map(([id, title]) => [id, `“${title}”`]),
  );
  const truth = `The cause was ${inWords(causes.map((id) => titles.get(id) ?? id))}.`;
  if (causes.some((cause) => cause === named)) return <p>You named it. {truth}</p>;
  return (
    <p>
      {titles.has(named) ? `You said ${titles.get(named)}.` : 'You named no cause.'} {truth}
    </p>
  );
}

/** What was done in one of the runs, and what came of it. */
function Account({
  row: { who, script, trial },
  drill,
  isOwn,
}: {
  readonly row: Row;
  readonly drill: Drill;
  readonly isOwn: boolean;
}) {
  const undo = isOwn ? leftToUndo(drill, trial.scenario) : [];
  const isTyped = script !== undefined && script.lines.length > 0;
  return (
    <Section title={who}>
      {script && <p>{script.say}.</p>}
      {isTyped && <CommandLine command={script.lines.join('\n')} />}
      <p>
        {[
          ...trial.harms.map(({ sentence }) => sentence),
          ...(trial.left ? [`In the end, ${trial.left}.`] : []),
        ].join(' ') || 'It adds no damage.'}
      </p>
      {undo.length > 0 && (
        <CommandLine
          command={undo.join('\n')}
          shows="This is still to be undone, once the node is fit for pods."
        />
      )}
    </Section>
  );
}
