import * as v from 'valibot';
import { parse } from 'yaml';
import { lessonSchema, outlineSchema, type StepFile } from './schema.ts';
import { entryNamed, setUp, undragged, type Setup } from './setup.ts';
import type { LaneChoice, Lesson, LessonStep, Slide, Source, Word } from './types.ts';

const OUTLINE = 'outline';

/** Gives the text of the course's file of that name. */
export type CourseFiles = (name: string) => string | undefined;

function within<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const problem = v.isValiError(error) ? v.summarize(error.issues) : String(error);
    throw new Error(`${place}: ${problem}`, { cause: error });
  }
}

function documentOf(files: CourseFiles, name: string): unknown {
  const text = files(name);
  if (text === undefined) throw new Error('There is no such file.');
  return parse(text);
}

function readWords(words: StepFile['words']): Word[] {
  return Object.entries(words).map(([term, means]) => ({ term, means }));
}

function readStep(file: StepFile, lessonStart: Setup, lanes: LaneChoice): LessonStep {
  const start = setUp(file.start, lessonStart);
  const common = {
    scenario: undragged(start),
    views: file.views ?? lanes.views,
    actors: file.actors ?? lanes.actors,
    sights: 'sights' in file ? file.sights.map((sight) => ({ ...sight, words: readWords(sight.words) })) : [],
    words: readWords(file.words),
    hints: file.hints.map((hint) => (typeof hint === 'string' ? { say: hint } : hint)),
  };
  switch (file.kind) {
    case 'look':
    case 'predict':
      return { ...file, ...common };
    case 'diagnose':
      return { ...file, ...common, atMs: file.at };
    case 'break': {
      const misses = file.misses.map((miss) => ({ ...miss, scenario: setUp(miss.try, start).scenario }));
      return { ...file, ...common, solution: setUp(file.solution, start).scenario, misses };
    }
    case 'mend': {
      const moves = file.moves.map((move) => ({ ...move, scenario: undragged(setUp(move.do, start)) }));
      return { ...file, ...common, moves, mayRewrite: false };
    }
  }
}

function readSource(source: string | Source): Source {
  if (typeof source !== 'string') return source;
  const { bug } = entryNamed(source);
  if (!bug) throw new Error(`The entry "${source}" has no report.`);
  return bug.source;
}

export function readLesson(name: string, document: unknown): Lesson {
  const { title, minutes, closing, ...file } = v.parse(lessonSchema, document);
  const start = setUp(file.start);
  return {
    name,
    title,
    minutes,
    steps: file.steps.map((step) => within(`step ${step.id}`, () => readStep(step, start, file))),
    closing: closing && {
      scenario: setUp(closing.run, start).scenario,
      signs: closing.signs,
      sources: closing.sources.map(readSource),
    },
  };
}

export function readCourse(files: CourseFiles) {
  const outline = within(OUTLINE, () => v.parse(outlineSchema, documentOf(files, OUTLINE)));
  const lessonNamed = (name: string) => within(name, () => readLesson(name, documentOf(files, name)));
  const parts = outline.parts.map(({ title, lessons }) => ({ title, lessons: lessons.map(lessonNamed) }));
  const fullCourse = parts.flatMap((part) => part.lessons);
  const shortPath = outline.shortPath.map(
    (name) => fullCourse.find((lesson) => lesson.name === name) ?? lessonNamed(name),
  );
  // Each lesson once. The full course comes first, since the talk takes its terms from these in order.
  const lessons = [...new Set([...fullCourse, ...shortPath])];
  const talk = outline.talk.map((slide): Slide => {
    const lesson = lessons.find(({ name }) => name === slide.lesson);
    const step = lesson?.steps.find(({ id }) => id === slide.step);
    if (!lesson || !step) throw new Error(`${OUTLINE}: there is no step ${slide.lesson}/${slide.step}.`);
    return { ...slide, lesson, step };
  });
  return { tour: lessonNamed(outline.tour), shortPath, parts, fullCourse, lessons, talk };
}
