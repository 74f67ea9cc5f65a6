import { useEffect, useRef, type ReactNode } from 'react';
import { hasGoal, isQuestion, isRight, missOf, moveBehind } from '../../../../course/judging.ts';
import { eventLike } from '../../../../course/phrase.ts';
import { Button } from '../../../kit/Button.tsx';
import { Unbroken } from '../../../kit/Unbroken.tsx';
import { goToEvent } from '../../../state/navigate.ts';
import { Paragraphs, Prose } from '../Prose.tsx';
import type { Attempt } from './useAttempt.ts';

/** The hints so far, and then what came of the last thing that the learner did. */
export function Feedback({ attempt }: { readonly attempt: Attempt }) {
  const { step, done, hintsShown, given, analysis } = attempt;
  const box = useRef<HTMLDivElement>(null);
  const hasActed = hintsShown + given.length > 0 || analysis.scenario !== step.scenario;

  useEffect(() => {
    if (hasActed) box.current?.scrollIntoView({ block: 'nearest' });
  }, [hasActed, hintsShown, given, analysis]);

  return (
    <div ref={box} className="feedback" role="status" aria-label="Feedback">
      {!done &&
        step.hints.slice(0, hintsShown).map(({ say }, index) => (
          <p key={index} className="callout callout-warning">
            <b>Hint {index + 1}.</b> <Prose step={step} text={say} />
          </p>
        ))}
      <Shortfall attempt={attempt} />
      {done && <Debrief attempt={attempt} />}
    </div>
  );
}

function Wrong({ lead, children }: { readonly lead: string; readonly children: ReactNode }) {
  return (
    <p className="callout callout-error">
      <b>{lead}</b> {children}
    </p>
  );
}

function Shortfall({ attempt: { step, given, analysis, done } }: { readonly attempt: Attempt }) {
  if (isQuestion(step)) {
    const last = given.at(-1);
    if (!last || isRight(step, last)) return null;
    return (
      <Wrong lead="Not that one.">
        <Prose step={step} text={last.why} />
      </Wrong>
    );
  }
  if (!hasGoal(step) || done || analysis.scenario === step.scenario) return null;
  const move = moveBehind(step, analysis.scenario);
  const why = move ? move.why : missOf(step, analysis);
  return (
    <Wrong lead={move ? 'That does not mend it.' : 'Not yet.'}>
      {why ? (
        <Prose step={step} text={why} about={analysis} />
      ) : (
        <Unbroken text={`${analysis.summary} Reset, under the timeline, puts everything back.`} />
      )}
    </Wrong>
  );
}

function Debrief({ attempt }: { readonly attempt: Attempt }) {
  const { step, debriefed, wasShown, analysis, showSolution } = attempt;
  const move = moveBehind(step, analysis.scenario);
  const [solvedLead, shownLead] = isQuestion(step)
    ? ['Right.', 'It is the one with the tick.']
    : ['Goal met.', 'Here is how.'];
  return (
    <div className="callout feedback-right">
      <p>
        <b>{wasShown ? shownLead : solvedLead}</b>{' '}
        {move && <Prose step={step} text={move.why} about={analysis} />}
        {!debriefed && (
          <>
            You found a way of your own, and it counts.{' '}
            <Button variant="link" onClick={showSolution}>
              See the lesson’s way too
            </Button>
          </>
        )}
      </p>
      {debriefed && <Paragraphs step={step} texts={step.debrief} about={debriefed} />}
      {debriefed && step.pins.length > 0 && <Pins attempt={attempt} />}
      {move && <p className="soft">Try the others too, to see what they would have done.</p>}
    </div>
  );
}

/** The notes on events, numbered as on the timeline. One on an event that is not in view would tell too much. */
export function Pins({ attempt: { step, pins, analysis, debriefed } }: { readonly attempt: Attempt }) {
  const shown = pins.flatMap((pin, index) => {
    const event = eventLike(analysis, pin.on);
    return event ? [{ ...pin, event, number: index + 1 }] : [];
  });
  if (shown.length === 0) return null;
  return (
    <ol className="plain-list pins" aria-label="Notes on events">
      {shown.map(({ say, event, number }) => (
        <li key={number}>
          <button type="button" onClick={() => goToEvent(event)}>
            <span className="pin-number">{number}</span>{' '}
            <span>
              <Prose step={step} text={say} about={debriefed} />
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
