import { CircleCheck, Lightbulb, Siren } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import { causeChoicesOf } from '../../../../course/drills/causes.ts';
import { hintsOf } from '../../../../course/drills/hints.ts';
import { incidentOf, isResolved, LOOK_MS } from '../../../../course/drills/incident.ts';
import { formatSpan } from '../../../../scenario/text.ts';
import { fullTitle } from '../../../../versions/describe.ts';
import { Button } from '../../../kit/Button.tsx';
import { CommandLine } from '../../../kit/CommandLine.tsx';
import type { PromptHandle } from '../../../kit/terminal/Prompt.tsx';
import { Terminal } from '../../../kit/terminal/Terminal.tsx';
import { CourseHeader } from '../CourseHeader.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { SelectField } from '../teach/fields.tsx';
import type { DrillPlace } from './places.ts';
import type { Shift } from './useShift.ts';

export function DrillHeader({ drill }: DrillPlace) {
  return (
    <CourseHeader title={drill.title.trim() || 'Drill'}>
      <span className="soft course-version">{fullTitle(drill.scenario)}</span>
      <LinkButton variant="quiet" href="#drill">
        All drills
      </LinkButton>
    </CourseHeader>
  );
}

export function OnCall({ drill, shift }: DrillPlace & { readonly shift: Shift }) {
  const { session, exchanges, cause, hintsShown, choose, enter } = shift;
  const prompt = useRef<PromptHandle>(null);
  const stages = useMemo(() => hintsOf(drill), [drill]);
  const hints = useMemo(() => stages.slice(0, hintsShown).map((hint) => hint()), [stages, hintsShown]);
  const isOver = useMemo(() => isResolved(drill, session), [drill, session]);
  const lastHint = useRef<HTMLLIElement>(null);
  const Icon = isOver ? CircleCheck : Siren;
  const sinceMs = session.atMs - drill.pagedMs;

  // On a phone the prompt is below the alert, which must be read first.
  useEffect(() => prompt.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    lastHint.current?.scrollIntoView({ block: 'nearest' });
  }, [hintsShown]);

  return (
    <div className="lesson drill">
      <DrillHeader drill={drill} />
      <section className="card" aria-label="The page">
        <div className="card-body">
          <h2>You have been paged</h2>
          <div
            className="drill-alert"
            data-verdict={isOver ? 'healthy' : 'stuck'}
            role="status"
            aria-label="Alert"
          >
            <span className="verdict-badge">
              <Icon size={14} strokeWidth={3} aria-hidden /> {isOver ? 'Resolved' : 'Firing'}
            </span>{' '}
            <b>{incidentOf(drill).alert}</b>
          </div>
          {drill.brief && <p className="drill-text">{drill.brief}</p>}
          <p className="soft">
            Find the cause, and act if that helps. An answer takes {formatSpan(LOOK_MS)}, and sleep lets more
            time pass. Reading and thinking take none.
          </p>
          <div className="row">
            <Button onClick={() => (enter('sleep 60'), prompt.current?.focus())}>Wait 1 min</Button>
            <span className="soft">
              {sinceMs === 0 ? 'The page has just come.' : `${formatSpan(sinceMs)} since the page`}
            </span>
          </div>
          <SelectField
            label="What keeps the volume from its pod? Choose the root cause."
            value={cause}
            options={[['', 'Choose one…'] as const, ...causeChoicesOf(drill.scenario)]}
            onChange={(chosen) => choose({ cause: chosen })}
          />
          <ol className="plain-list drill-hints" aria-label="Hints" aria-live="polite">
            {hints.map(({ say, lines }, place) => (
              <li key={place} ref={place === hints.length - 1 ? lastHint : undefined} className="callout">
                <p className="drill-text">{say}</p>
                {lines.map((line) => (
                  <CommandLine key={line} command={line} />
                ))}
              </li>
            ))}
          </ol>
        </div>
        <footer className="card-footer">
          {hintsShown < stages.length && (
            <Button icon={Lightbulb} onClick={() => choose({ hintsShown: hintsShown + 1 })}>
              {hintsShown === stages.length - 1
                ? 'Show the fix'
                : `Hint ${hintsShown + 1} of ${stages.length - 1}`}
            </Button>
          )}
          <span className="card-gap" />
          <Button variant="primary" onClick={() => choose({ isOver: true })}>
            Finish, and see the debrief
          </Button>
        </footer>
      </section>
      <main className="drill-terminal">
        <Terminal ref={prompt} exchanges={exchanges} session={session} onEnter={enter} />
      </main>
    </div>
  );
}
