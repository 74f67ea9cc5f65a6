import { describe, expect, it } from 'vitest';
import { wordsRecalledBy } from '../words.ts';
import { COURSE } from './index.ts';
import { lessonAfter, lessonsAround } from './routes.ts';
import SAMPLE from './samples/progress-v1.json?raw';
import type { Lesson } from './types.ts';

const { tour, shortPath, fullCourse } = COURSE;
const VERSION_1: Record<string, string> = JSON.parse(SAMPLE).steps;

const keysOf = ({ name, steps }: Lesson) => steps.map(({ id }) => `${name}/${id}`);
const namesOf = (lessons: readonly Lesson[]) => lessons.map(({ name }) => name);
const solved = (lessons: readonly Lesson[]) =>
  Object.fromEntries(lessons.flatMap(keysOf).map((key) => [key, 'solved']));

/** The lessons of a learner who finishes each, and follows its closing page to the next. */
function walk(lesson: Lesson | undefined, before: Record<string, string>): string[] {
  if (!lesson) return [];
  const progress = { ...before, ...solved([lesson]) };
  return [lesson.name, ...walk(lessonAfter(lesson, progress), progress)];
}

describe('the next lesson', () => {
  it.each([
    ['nothing', {}],
    ['the start of the full course', VERSION_1],
    ['all of the full course', solved(fullCourse)],
  ])('keeps to the short path, for someone who had done %s', (_, progress) => {
    expect(walk(tour, progress)).toEqual(namesOf([tour, ...shortPath]));
  });

  it('keeps to the short path for someone who joins it by a link', () => {
    expect(walk(shortPath[2], VERSION_1)).toEqual(namesOf(shortPath.slice(2)));
  });

  it('keeps to the full course for someone who began there', () => {
    expect(walk(fullCourse[0], {})).toEqual(namesOf(fullCourse));
  });
});

describe('progress of version 1', () => {
  it('marks the same steps as done', () => {
    expect(COURSE.lessons.flatMap(keysOf).filter((key) => key in VERSION_1)).toEqual([
      'five-views/want-and-truth',
      'five-views/asow',
      'five-views/kubelet',
      'five-views/hold-up',
      'handshake/letting-go',
    ]);
  });
});

describe('the words that a step of the short path recalls', () => {
  it('are the path’s own, each once', () => {
    for (const step of shortPath.flatMap(({ steps }) => steps)) {
      const recalled = wordsRecalledBy(step, lessonsAround(step));
      expect(recalled, step.id).toEqual(wordsRecalledBy(step, shortPath));
      expect(new Set(recalled.map(({ term }) => term)).size, step.id).toBe(recalled.length);
    }
  });
});
