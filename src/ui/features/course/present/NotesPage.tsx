import { sum } from 'd3-array';
import { useEffect, useState } from 'react';
import { CourseHeader } from '../CourseHeader.tsx';
import { KIND_NAMES } from '../lesson/Choices.tsx';
import { hashOf, TALK, type Page } from '../places.ts';
import { Prose } from '../Prose.tsx';
import { Sheet } from '../Sheet.tsx';
import { shownSlide, SpeakerNotes } from './SpeakerNotes.tsx';

function minutesOf(pages: readonly Page[]): number {
  return sum(pages, ({ slide }) => slide?.minutes);
}

export function NotesPage() {
  const [current, setCurrent] = useState<number>();
  useEffect(() => shownSlide.watch(() => setCurrent(shownSlide.load().value)), []);

  return (
    <>
      <CourseHeader title="Speaker notes" />
      <Sheet title={TALK.title} size="narrow">
        <p className="soft">
          {TALK.pages.length} slides in {minutesOf(TALK.pages)} minutes. Print this page, or keep it open on
          your own screen: it follows the talk in another window of this browser.
        </p>
        {TALK.pages.map((page, index) => (
          <article
            key={page.id}
            className="slide-notes"
            aria-current={index === current}
            ref={(element) => (index === current ? element?.scrollIntoView() : undefined)}
          >
            <p className="soft">
              Minute {minutesOf(TALK.pages.slice(0, index))} to {minutesOf(TALK.pages.slice(0, index + 1))} ·{' '}
              <a href={hashOf(TALK, index)}>Slide {page.id}</a> · {page.title}
            </p>
            <h3>
              {KIND_NAMES[page.step.kind]}: <Prose step={page.step} text={page.step.task} />
            </h3>
            <SpeakerNotes page={page} />
          </article>
        ))}
      </Sheet>
    </>
  );
}
