import { ChevronLeft, Lightbulb } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import { flawOf } from '../../../../course/challenge-step.ts';
import { hasGoal, isQuestion, runOf, solutionOf } from '../../../../course/judging.ts';
import { COURSE } from '../../../../course/lessons/index.ts';
import { wordsRecalledBy } from '../../../../course/words.ts';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { hashOf, type InDeck, type Page } from '../places.ts';
import { addProgress } from '../progress/progressStore.ts';
import { Paragraphs, Prose, Words } from '../Prose.tsx';
import { Answers, Conditions, KIND_NAMES, Moves } from './Choices.tsx';
import { Feedback, Pins } from './Feedback.tsx';
import type { Attempt } from './useAttempt.ts';

interface StepCardProps extends InDeck {
  readonly page: Page;
  readonly attempt: Attempt;
  /** Whether the words from earlier steps are unfolded. */
  readonly showsWords: boolean;
  readonly onToggleWords: (shown: boolean) => void;
}

export function StepCard(props: StepCardProps) {
  const { deck, index, page, attempt, showsWords, onToggleWords } = props;
  const { step } = page;
  const start = runOf(step.scenario);
  const recalled = useMemo(() => wordsRecalledBy(step, COURSE.lessons), [step]);
  // A challenge was sound when it was made, but the model may have been corrected since.
  const flaw = useMemo(() => step.literal && flawOf(step), [step]);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  return (
    <section className="card" aria-label="Lesson">
      <div className="card-body">
        <header>
          <p className="eyebrow">
            {deck.lesson ? 'Step' : 'Challenge'} {index + 1} of {deck.pages.length}
          </p>
          <h2 ref={heading} tabIndex={-1}>
            {page.title}
          </h2>
        </header>
        {flaw && <Callout tone="warning">This challenge may not work as it was meant to. {flaw}</Callout>}
        <Words words={step.words} />
        <Paragraphs step={step} texts={step.text} about={start} />
        {attempt.pins === step.notes && (step.kind !== 'diagnose' || attempt.done) && (
          <Pins attempt={attempt} />
        )}
        <section className="goal" aria-label="Goal" data-done={attempt.done}>
          <p>
            <span className="goal-kind">{KIND_NAMES[step.kind]}</span>{' '}
            <Prose step={step} text={step.task} about={start} />
          </p>
          {hasGoal(step) && <Conditions step={step} />}
        </section>
        {step.kind === 'look' && <Paragraphs step={step} texts={step.debrief} about={start} />}
        {isQuestion(step) && <Answers step={step} given={attempt.given} onAnswer={attempt.answer} />}
        {step.kind === 'mend' && <Moves step={step} />}
        <Feedback attempt={attempt} />
        {recalled.length > 0 && (
          <details
            className="soft"
            open={showsWords}
            onToggle={({ currentTarget }) => onToggleWords(currentTarget.open)}
          >
            <summary>Words from earlier ({recalled.length})</summary>
            <Words words={recalled} />
          </details>
        )}
      </div>
      <Footer {...props} />
    </section>
  );
}

function Footer({ deck, index, page: { step, progressKey }, attempt }: StepCardProps) {
  const { done, hintsShown, nextHint, showMe } = attempt;
  const isLook = step.kind === 'look';
  const hasHint = hintsShown < step.hints.length;
  const canHelp = !isLook && !done && (hasHint || solutionOf(step) !== undefined);
  const next = useRef<HTMLAnchorElement>(null);

  // "Show me" goes once it has been pressed, and must not take the keyboard's place with it.
  useEffect(() => {
    if (attempt.wasShown && done) next.current?.focus();
  }, [attempt.wasShown, done]);

  return (
    <footer className="card-footer">
      {index > 0 && (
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
