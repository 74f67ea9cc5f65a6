import { Circle, CircleCheck, CircleDot, Presentation, Siren } from 'lucide-react';
import { COURSE } from '../../../../course/lessons/index.ts';
import type { Lesson } from '../../../../course/lessons/types.ts';
import { Callout } from '../../../kit/Callout.tsx';
import { CourseHeader } from '../CourseHeader.tsx';
import { LinkButton } from '../LinkButton.tsx';
import { deckOfLesson, hashOf, TALK } from '../places.ts';
import type { Progress } from '../progress/format.ts';
import { useProgress } from '../progress/progressStore.ts';
import { ProgressTools } from '../progress/ProgressTools.tsx';
import { Sheet } from '../Sheet.tsx';
import { DRILLS } from './drills.ts';
import './contents.css';

function standingIn(lesson: Lesson, progress: Progress) {
  const deck = deckOfLesson(lesson);
  const isDone = deck.pages.map(({ progressKey }) => progressKey in progress);
  const done = isDone.filter(Boolean).length;
  const resumeHash = hashOf(deck, Math.max(isDone.indexOf(false), 0));
  return { done, finished: done === isDone.length, resumeHash };
}

function standingOn(route: readonly Lesson[], progress: Progress) {
  const standings = route.map((lesson) => ({ lesson, ...standingIn(lesson, progress) }));
  return {
    next: standings.find(({ finished }) => !finished),
    hasBegun: standings.some(({ done }) => done > 0),
    tally: `${standings.filter(({ finished }) => finished).length} of ${route.length}`,
  };
}

function lengthOf(route: readonly Lesson[]): string {
  return `${route.length} lessons · ${route.reduce((total, { minutes }) => total + minutes, 0)} min`;
}

export function Contents({ problem }: { readonly problem?: string }) {
  const progress = useProgress((state) => state.progress);
  const short = standingOn(COURSE.shortPath, progress);
  const full = standingOn(COURSE.fullCourse, progress);
  // The lessons that it shares with the short path do not count as a start on the full course.
  const { hasBegun: hasBegunFull } = standingOn(
    COURSE.fullCourse.filter((lesson) => !COURSE.shortPath.includes(lesson)),
    progress,
  );

  return (
    <>
      <CourseHeader />
      <Sheet title="From a first volume to on call" size="wide">
        {problem && <Callout tone="error">{problem}</Callout>}
        <section className="contents-path" aria-label="The short path">
          <div className="contents-lead">
            <header>
              <p className="eyebrow">{lengthOf(COURSE.shortPath)}</p>
              <h3>The short path: today’s clusters</h3>
            </header>
            <p className="soft">
              CSI, drains and being on call, all on a current release. You need to know pods and kubectl, and
              nothing about storage. You predict, break, mend and diagnose simulated clusters, and the
              simulation judges the outcome.
            </p>
            <div className="row">
              {short.next && (
                <LinkButton variant="primary" href={short.next.resumeHash}>
                  {short.hasBegun ? `Continue: ${short.next.lesson.title}` : 'Start the short path'}
                </LinkButton>
              )}
            </div>
          </div>
          <ol className="contents-lessons">
            {COURSE.shortPath.map((lesson) => (
              <LessonRow key={lesson.name} lesson={lesson} progress={progress} />
            ))}
            <li>
              <a href={DRILLS.hash}>
                <Siren size={15} aria-hidden /> <span>{DRILLS.title}</span>
              </a>
            </li>
          </ol>
        </section>
        <section className="contents-full" aria-label="The full course">
          <div className="row">
            <header>
              <h3>The full course</h3>
              <p className="soft">
                It begins on historical releases, with the foundations and five real bugs. A lesson that is
                also on the short path counts for both.
              </p>
            </header>
            <LinkButton href="#learn/tour">One-minute tour</LinkButton>
            {full.next && (
              <LinkButton href={full.next.resumeHash}>
                {hasBegunFull ? `Continue: ${full.next.lesson.title}` : 'Start the full course'}
              </LinkButton>
            )}
          </div>
          <div className="contents-parts">
            {COURSE.parts.map(({ title, lessons }, index) => (
              <section key={title} aria-label={title}>
                <p className="eyebrow">Part {index + 1}</p>
                <h4>{title}</h4>
                <ol className="contents-lessons">
                  {lessons.map((lesson) => (
                    <LessonRow key={lesson.name} lesson={lesson} progress={progress} />
                  ))}
                </ol>
              </section>
            ))}
          </div>
        </section>
        <div className="contents-more">
          <section aria-label="Your progress">
            <h3>Your progress</h3>
            <p className="soft">
              {short.tally} lessons done on the short path, and {full.tally} in the full course. It is kept in
              this browser only.
            </p>
            <ProgressTools />
          </section>
          <section aria-label="For trainers">
            <h3>For trainers</h3>
            <p className="soft">Teach the course on a projector, or set exercises of your own.</p>
            <div className="row">
              <LinkButton icon={Presentation} href={hashOf(TALK)}>
                60-minute talk
              </LinkButton>
              <LinkButton href="#talk/notes">Speaker notes</LinkButton>
              <LinkButton href="#teach">Make challenges</LinkButton>
            </div>
          </section>
        </div>
      </Sheet>
    </>
  );
}

function LessonRow({ lesson, progress }: { readonly lesson: Lesson; readonly progress: Progress }) {
  const { done, finished, resumeHash } = standingIn(lesson, progress);
  const Icon = finished ? CircleCheck : done > 0 ? CircleDot : Circle;
  const begun = done > 0 ? `${done} of ${lesson.steps.length}` : `${lesson.minutes} min`;
  return (
    <li>
      <a href={resumeHash} data-finished={finished}>
        <Icon size={15} aria-hidden /> <span>{lesson.title}</span>{' '}
        <small className="soft">{finished ? 'done' : begun}</small>
      </a>
    </li>
  );
}
