import { ChevronLeft, Lightbulb } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { flawOf } from '../../../../course/challenge-step.ts';
import { hasGoal, isQuestion, solutionOf } from '../../../../course/judging.ts';
import { lessonsAround } from '../../../../course/lessons/routes.ts';
import { wordsRecalledBy } from '../../../../course/words.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { useEscape } from '../../../kit/escape.ts';
import { LinkButton } from '../LinkButton.tsx';
import { hashOf, type Page } from '../places.ts';
import { addProgress } from '../progress/progressStore.ts';
import { Paragraphs, Prose, Words } from '../Prose.tsx';
import { PointedAt } from '../stage/PointedAt.tsx';
import { CardHeading, type InLesson } from './CardHeading.tsx';
import { Answers, Conditions, KIND_NAMES, Moves } from './Choices.tsx';
import { Feedback, Pins } from './Feedback.tsx';
import type { Attempt } from './useAttempt.ts';

interface StepCardProps extends InLesson {
  readonly attempt: Attempt;
}

export function StepCard(props: StepCardProps) {
  const { page, attempt } = props;
  const { step } = page;
  // A challenge was sound when it was made, but the model may have been corrected since.
  const flaw = useMemo(() => step.literal && flawOf(step), [step]);

  return (
    <section className="card" aria-label="Lesson">
      <div className="card-body">
        <CardHeading {...props} />
        {flaw && <Callout tone="warning">This challenge may not work as it was meant to. {flaw}</Callout>}
        <Words words={step.words} />
        <Paragraphs step={step} texts={step.text} />
        {attempt.pins === step.notes && (step.kind !== 'diagnose' || attempt.done) && (
          <Pins attempt={attempt} />
        )}
        <section className="goal" aria-label="Goal" data-done={attempt.done}>
          <p>
            <span className="goal-kind">{KIND_NAMES[step.kind]}</span> <Prose step={step} text={step.task} />
            <PointedAt step={step} framing={step.picture} />
          </p>
          {hasGoal(step) && <Conditions step={step} />}
        </section>
        {step.kind === 'look' && <Paragraphs step={step} texts={step.debrief} />}
        {isQuestion(step) && <Answers step={step} given={attempt.given} onAnswer={attempt.answer} />}
        {step.kind === 'mend' && <Moves step={step} />}
        <Feedback attempt={attempt} />
        <EarlierWords step={step} />
      </div>
      <Footer {...props} />
    </section>
  );
}

function EarlierWords({ step }: Pick<Page, 'step'>) {
  const words = useMemo(() => wordsRecalledBy(step, lessonsAround(step)), [step]);
  const [open, setOpen] = useState(false);
  useEscape(() => setOpen(false), open);
  if (words.length === 0) return null;
  return (
    <details className="soft" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Words from earlier ({words.length})</summary>
      <Words words={words} />
    </details>
  );
}

function Footer({ deck, index, page: { step, progressKey }, attempt, goToSight }: StepCardProps) {
  const { done, hintsShown, nextHint, showMe } = attempt;
  const isLook = step.kind === 'look';
  const hasHint = hintsShown < step.hints.length;
  const canHelp = !isLook && !done && (hasHint || solutionOf(step) !== undefined);
  const next = useRef<HTMLAnchorElement>(null);

  // "Show me" disappears once it has been pressed, so Next gets the focus.
  useEffect(() => {
    if (attempt.wasShown && done) next.current?.focus();
  }, [attempt.wasShown, done]);

  return (
    <footer className="card-footer">
      {step.sights.length > 0 && (
        <Button variant="quiet" icon={ChevronLeft} onClick={() => goToSight(step.sights.length - 1)}>
          Previous
        </Button>
      )}
      {step.sights.length === 0 && index > 0 && (
        <LinkButton variant="quiet" icon={ChevronLeft} href={hashOf(deck, index - 1)}>
          Previous
        </LinkButton>
      )}
      <span className="card-gap" />
      {canHelp && (
        <Button icon={Lightbulb} onClick={hasHint ? nextHint : showMe}>
          {hasHint ? `Hint ${hintsShown + 1} of ${step.hints.length}` : 'Show me'}
        </Button>
      )}
      <LinkButton
        ref={next}
        variant={isLook || done ? 'primary' : 'quiet'}
        href={hashOf(deck, index + 1)}
        onClick={() => isLook && addProgress({ [progressKey]: 'solved' })}
      >
        {isLook || done ? 'Next' : 'Skip'}
      </LinkButton>
    </footer>
  );
}
