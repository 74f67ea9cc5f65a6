import type { Lesson, LessonStep, Word } from './lessons/types.ts';
import { BRACED } from './prose.ts';

/** A term may list several forms, parted by commas. Each also matches with a usual ending. */
export function patternOf(term: string): RegExp {
  const forms = term.split(', ').map((form) => form.replace(/[^\w\s]/g, '\\$&').replace(/e$/, 'e?'));
  return new RegExp(`(?<![\\w-])(?:${forms.join('|')})(?:s|es|d|ed|ing)?(?![\\w-])`, 'i');
}

/** The words that a step explains, with those of its sights. */
export function wordsIn({ sights, words }: LessonStep): Word[] {
  return [...sights.flatMap((sight) => sight.words), ...words];
}

/** All that a step can put before the learner after its sights, but for its own definitions. */
export function proseOf(step: LessonStep): string[] {
  return [
    ...step.text,
    step.task,
    ...step.debrief,
    ...[...step.hints, ...step.notes, ...step.pins].map(({ say }) => say),
    ...('goal' in step ? step.goal.map(({ say }) => say) : []),
    ...('answers' in step ? step.answers.flatMap(({ say, why }) => [say, why]) : []),
    ...('moves' in step ? step.moves.flatMap(({ say, why }) => [say, why]) : []),
    ...('misses' in step ? step.misses.map(({ why }) => why) : []),
  ];
}

/** The words that a step uses and its sights or an earlier step explained, for someone who came by a link or has forgotten. */
export function wordsRecalledBy(step: LessonStep, lessons: readonly Lesson[]): Word[] {
  const steps = lessons.flatMap((lesson) => lesson.steps);
  const earlier = [
    ...steps.slice(0, Math.max(steps.indexOf(step), 0)).flatMap(wordsIn),
    ...step.sights.flatMap(({ words }) => words),
  ];
  const text = proseOf(step).join('\n').replace(BRACED, '');
  return earlier.filter(({ term }) => patternOf(term).test(text));
}

/** For each step of a path that skips lessons, the words that the audience meets there for the first time. */
export function wordsAlong(path: readonly LessonStep[], lessons: readonly Lesson[]): Word[][] {
  const met = new Set<Word>();
  return path.map((step) => {
    const fresh = [...new Set([...wordsRecalledBy(step, lessons), ...wordsIn(step)])].filter(
      (word) => !met.has(word),
    );
    for (const word of fresh) met.add(word);
    return fresh;
  });
}
