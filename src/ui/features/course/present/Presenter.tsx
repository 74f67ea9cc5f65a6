import { useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { beatsOf } from '../../../../course/beats.ts';
import { isQuestion, isRight, moveBehind, runOf } from '../../../../course/judging.ts';
import type { Answer } from '../../../../course/lessons/types.ts';
import { Button } from '../../../kit/Button.tsx';
import { useEscape } from '../../../kit/escape.ts';
import { ThemeButton } from '../../../kit/theme/ThemeButton.tsx';
import { useWorkbench } from '../../../state/store.ts';
import { HelpSheet } from '../../../timeline/commands/HelpSheet.tsx';
import { useCommandKeys } from '../../../timeline/commands/useCommandKeys.ts';
import { usePlayback } from '../../../timeline/transport/playback.ts';
import { Answers, Conditions, KIND_NAMES, Moves } from '../lesson/Choices.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { hashAfterPresenting, hashOf, TALK, type InDeck, type Page } from '../places.ts';
import { Prose, Words } from '../Prose.tsx';
import { Enlarged } from '../stage/Enlarged.tsx';
import { Evidence } from '../stage/Evidence.tsx';
import { PointedAt } from '../stage/PointedAt.tsx';
import { markTimeline, putOnStage, showSight, useStage } from '../stage/stage.ts';
import { Verdict } from '../stage/Verdict.tsx';
import { useEscapeToLeave } from '../useEscapeToLeave.ts';
import { Version } from '../Version.tsx';
import { shownSlide, SpeakerNotes } from './SpeakerNotes.tsx';
import { useClicker } from './useClicker.ts';
import './present.css';

export function Presenter({ deck, index, page }: InDeck & { readonly page: Page }) {
  const { step } = page;
  const beats = useMemo(() => beatsOf(step), [step]);
  const [at, setAt] = useState(0);
  const [given, setGiven] = useState<readonly Answer[]>([]);
  const [showsNotes, setShowsNotes] = useState(false);
  const [isBlank, setBlank] = useState(false);
  const beat = beats[at];
  const isStaged = useStage(({ owner }) => owner === step);
  const scenario = useWorkbench((state) => state.scenario);
  useCommandKeys();
  usePlayback();

  useLayoutEffect(() => {
    if (!beat) return;
    if (beat.sight) showSight(step, beat.sight);
    else putOnStage(step, beat.scenario, beat.until);
    markTimeline(beat.pins);
  }, [step, beat]);

  useEffect(() => {
    if (deck === TALK) shownSlide.save(index);
  }, [deck, index]);

  const go = (by: -1 | 1) => {
    if (isBlank) setBlank(false);
    else if (beats[at + by]) setAt(at + by);
    else if (index + by >= 0) location.assign(hashOf(deck, index + by, true));
  };
  const toggleNotes = () => setShowsNotes(!showsNotes);
  const toggleBlank = () => setBlank(!isBlank);
  const stopHash = hashAfterPresenting(deck, index);
  useClicker({ next: () => go(1), previous: () => go(-1), notes: toggleNotes, blank: toggleBlank });
  useEscape(toggleNotes, showsNotes);
  useEscape(toggleBlank, isBlank);
  useEscapeToLeave(() => location.assign(stopHash));
  if (!beat || !isStaged) return null;

  const { sight } = beat;
  const isLast = at === beats.length - 1;
  // The presenter may also drag, or try a move that the audience calls for.
  const isOwnRun = scenario !== beat.scenario;
  const caption = isOwnRun ? moveBehind(step, scenario)?.why : beat.caption;
  const right = isQuestion(step) && isLast ? step.answers.filter((answer) => isRight(step, answer)) : [];
  const onAnswer = (answer: Answer) => {
    if (isQuestion(step) && isRight(step, answer)) setAt(beats.length - 1);
    else setGiven([...given, answer]);
  };

  return (
    <div className="presenter">
      {sight ? (
        <header className="presenter-ask presenter-sight">
          <h1>{sight.title}</h1>
          <Words words={sight.words} />
        </header>
      ) : (
        <header className="presenter-ask">
          <h1>
            <span className="goal-kind">{KIND_NAMES[step.kind]}</span> <Prose step={step} text={step.task} />
            <PointedAt step={step} framing={step.picture} />
          </h1>
          {step.literal && step.text.length > 0 && <p className="presenter-brief">{step.text.join(' ')}</p>}
          {step.kind === 'break' && <Conditions step={step} />}
          {isQuestion(step) && <Answers step={step} given={[...given, ...right]} onAnswer={onAnswer} />}
          {step.kind === 'mend' && <Moves step={step} />}
        </header>
      )}
      <main className="presenter-stage">
        {step.kind === 'diagnose' && !beat.revealed ? (
          <Evidence step={step} showClues={false} />
        ) : (
          <Enlarged step={step} />
        )}
      </main>
      <section className="presenter-tell" aria-label="What comes of it">
        {(beat.revealed || isOwnRun || !caption) && (
          <Verdict withheld={beat.revealed || isOwnRun ? undefined : 'Press → to reveal what comes of it.'} />
        )}
        {caption && (
          <p className="presenter-caption" aria-live="polite">
            {beat.pins.length > 0 && <span className="pin-number">{beat.pins.length}</span>}
            <span>
              <Prose step={step} text={caption} about={runOf(scenario)} />
              <PointedAt step={step} framing={sight} />
            </span>
          </p>
        )}
      </section>
      {showsNotes && (
        <aside className="presenter-notes popup" aria-label="Speaker notes" tabIndex={0}>
          <SpeakerNotes page={page} withholds={!isLast} />
        </aside>
      )}
      <footer className="presenter-bar">
        <span>
          <b>
            {index + 1} of {deck.pages.length}
          </b>{' '}
          · {page.title}
        </span>
        <Version />
        <Button variant="quiet" disabled={index + at === 0} onClick={() => go(-1)}>
          Previous <kbd>←</kbd>
        </Button>
        <Button variant="quiet" onClick={() => go(1)}>
          {isLast || sight ? 'Next' : 'Reveal'} <kbd>→</kbd>
        </Button>
        <Button variant="quiet" aria-pressed={showsNotes} onClick={toggleNotes}>
          Notes <kbd>s</kbd>
        </Button>
        <Button variant="quiet" onClick={toggleBlank}>
          Blank <kbd>b</kbd>
        </Button>
        {deck === TALK && (
          <LinkButton variant="quiet" href="#talk/notes" target="_blank">
            Notes in another window
          </LinkButton>
        )}
        <ThemeButton />
        <LinkButton href={stopHash}>Stop presenting</LinkButton>
      </footer>
      {isBlank && (
        <button type="button" className="presenter-blank" aria-label="Show the slide" onClick={toggleBlank} />
      )}
      <HelpSheet />
    </div>
  );
}
