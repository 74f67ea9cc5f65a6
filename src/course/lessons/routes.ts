import { COURSE } from './index.ts';
import type { Lesson, LessonStep } from './types.ts';

/** Outcomes by `lesson/step`. */
type Outcomes = Readonly<Record<string, unknown>>;

const { shortPath, fullCourse } = COURSE;

/**
 * The route that a learner is on at this lesson. At a lesson that both routes have, that is the short path, unless they
 * have begun each lesson of the full course's own that leads up to it, and none of the short path's own.
 */
export function routeAt(lesson: Lesson, progress: Outcomes): readonly Lesson[] {
  if (!fullCourse.includes(lesson)) return shortPath;
  if (!shortPath.includes(lesson)) return fullCourse;
  const isBegun = ({ name, steps }: Lesson) => steps.some(({ id }) => `${name}/${id}` in progress);
  const leadingUp = fullCourse.slice(0, fullCourse.indexOf(lesson));
  const cameTheLongWay =
    leadingUp.every((each) => shortPath.includes(each) || isBegun(each)) &&
    !shortPath.some((each) => !fullCourse.includes(each) && isBegun(each));
  return cameTheLongWay ? fullCourse : shortPath;
}

/** The tour is on neither route, and leads to the start of the short path. */
export function lessonAfter(lesson: Lesson, progress: Outcomes): Lesson | undefined {
  const route = routeAt(lesson, progress);
  return route[route.indexOf(lesson) + 1];
}

/** The lessons whose words a step recalls. The routes explain some terms differently, and the short path's hold for CSI. */
export function lessonsAround(step: LessonStep): readonly Lesson[] {
  return shortPath.some(({ steps }) => steps.includes(step)) ? shortPath : fullCourse;
}
