import * as v from 'valibot';
import { runOf, solutionOf } from '../../../../course/judging.ts';
import { COURSE } from '../../../../course/lessons/index.ts';
import { wordsAlong, wordsIn } from '../../../../course/words.ts';
import { stored } from '../../../state/stored.ts';
import type { Page } from '../places.ts';
import { Paragraphs, Words } from '../Prose.tsx';

/** Lets the notes in another window follow the talk. Without storage they just stand still. */
export const shownSlide = stored('talk-slide', { version: 1, read: (data) => v.parse(v.number(), data) });

const NEW_WORDS = wordsAlong(
  COURSE.talk.map(({ step }) => step),
  COURSE.lessons,
);

interface SpeakerNotesProps {
  readonly page: Page;
  /** Set while the audience can see the notes, and has not had the answer. */
  readonly withholds?: boolean;
}

/** What a learner would read for themselves, and for a slide of the talk also how to run it. */
export function SpeakerNotes({ page: { step, slide }, withholds }: SpeakerNotesProps) {
  const solved = runOf(solutionOf(step) ?? step.scenario);
  const words = (slide && NEW_WORDS[COURSE.talk.indexOf(slide)]) ?? wordsIn(step);
  const after = [...step.debrief, ...(slide?.after ?? [])];
  return (
    <div className="speaker-notes">
      {words.length > 0 && <p className="eyebrow">Explain first</p>}
      <Words words={words} />
      {step.text.length > 0 && <p className="eyebrow">Set the scene</p>}
      <Paragraphs step={step} texts={step.text} />
      {slide && <p className="eyebrow">With the room</p>}
      <Paragraphs step={step} texts={slide?.notes ?? []} about={solved} />
      {after.length > 0 && <p className="eyebrow">After the reveal</p>}
      {withholds ? (
        after.length > 0 && <p className="soft">These notes show once the answer does.</p>
      ) : (
        <Paragraphs step={step} texts={after} about={solved} />
      )}
    </div>
  );
}
