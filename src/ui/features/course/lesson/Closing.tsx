import { COURSE } from '../../../../course/lessons/index.ts';
import { lessonAfter } from '../../../../course/lessons/routes.ts';
import type { Lesson } from '../../../../course/lessons/types.ts';
import { encodeLink } from '../../../../scenario/link.ts';
import { useEscape } from '../../../kit/escape.ts';
import { DRILLS } from '../contents/drills.ts';
import { CourseHeader } from '../CourseHeader.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { deckOfLesson, hashAfterPresenting, hashOf, type Deck, type InDeck } from '../places.ts';
import { useClicker } from '../present/useClicker.ts';
import { useProgress } from '../progress/progressStore.ts';
import { Prose } from '../Prose.tsx';
import { Sheet } from '../Sheet.tsx';
import { StepLinks } from './StepLinks.tsx';

export function Closing({ deck, index, presenting }: InDeck) {
  const { lesson } = deck;
  const isTour = lesson === COURSE.tour;
  const progress = useProgress((state) => state.progress);
  const next = lesson && lessonAfter(lesson, progress);
  const nextHash = next && hashOf(deckOfLesson(next), 0, presenting);
  const farewell = isTour ? 'That is the tour' : 'That is all';
  const goOn = () => nextHash && location.assign(nextHash);
  useClicker(
    presenting ? { previous: () => location.assign(hashOf(deck, index - 1, true)), next: goOn } : {},
  );
  useEscape(() => location.assign(hashAfterPresenting(deck, index)), presenting, 'page');

  return (
    <>
      <CourseHeader title={deck.title}>{!presenting && <StepLinks deck={deck} index={index} />}</CourseHeader>
      <Sheet
        title={lesson?.closing ? 'How to recognise this in production' : farewell}
        size={presenting ? 'large' : 'narrow'}
      >
        {lesson?.closing && <Signs closing={lesson.closing} />}
        {isTour && (
          <p>
            On the workbench you can drag any dot of any run. The course goes on from here, in{' '}
            {COURSE.shortPath.length} short lessons on today’s clusters that end with you on call.
          </p>
        )}
        {!presenting && !isTour && <Tally deck={deck} />}
        <div className="row">
          {next && (
            <LinkButton variant="primary" href={nextHash}>
              {isTour ? 'Start the course' : `Next: ${next.title}`}
            </LinkButton>
          )}
          {lesson === COURSE.shortPath.at(-1) && (
            <LinkButton variant={next ? undefined : 'primary'} href={DRILLS.hash}>
              {DRILLS.title}
            </LinkButton>
          )}
          <LinkButton href="#learn">All lessons</LinkButton>
          {lesson?.closing && (
            <LinkButton variant="quiet" href={workbenchHash(lesson.title, lesson.closing)}>
              Open this run on the workbench
            </LinkButton>
          )}
        </div>
      </Sheet>
    </>
  );
}

type Ending = NonNullable<Lesson['closing']>;

function workbenchHash(title: string, { scenario }: Ending): string {
  return encodeLink({ scenario: { ...scenario, title }, playheadMs: 0, selection: null, verdict: null }, '');
}

function Signs({ closing: { signs, sources, scenario } }: { readonly closing: Ending }) {
  return (
    <>
      <ul className="signs">
        {signs.map((sign) => (
          <li key={sign}>
            <Prose step={{ scenario }} text={sign} />
          </li>
        ))}
      </ul>
      <p className="row sources">
        <span className="eyebrow">Source</span>
        {sources.map(({ label, url }) => (
          <a key={url} href={url} target="_blank" rel="noreferrer">
            {label}
          </a>
        ))}
      </p>
    </>
  );
}

function Tally({ deck }: { readonly deck: Deck }) {
  const progress = useProgress((state) => state.progress);
  const outcomes = deck.pages.map(({ progressKey }) => progress[progressKey]);
  const shown = outcomes.filter((outcome) => outcome === 'shown').length;
  const firstLeft = outcomes.indexOf(undefined);
  return (
    <p className="soft">
      {deck.lesson ? 'Steps' : 'Challenges'} done: {outcomes.filter(Boolean).length} of {outcomes.length}
      {shown > 0 && `, ${shown} with “Show me”`}.{' '}
      {firstLeft >= 0 && <a href={hashOf(deck, firstLeft)}>Go to the first that is left</a>}
    </p>
  );
}
