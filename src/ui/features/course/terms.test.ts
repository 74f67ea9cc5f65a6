import { describe, expect, it } from 'vitest';
import { runOf, solutionOf } from '../../../course/judging.ts';
import { COURSE } from '../../../course/lessons/index.ts';
import { lanesAmong } from '../../../course/lessons/target.ts';
import type { LaneChoice, Lesson, LessonStep } from '../../../course/lessons/types.ts';
import { BRACED } from '../../../course/prose.ts';
import { patternOf, proseOf, wordsAlong, wordsIn, wordsRecalledBy } from '../../../course/words.ts';
import { TERMS } from '../../kit/glossary/terms.ts';

/** What the learner brings along: pods and kubectl. */
const KNOWN = /\b(AWS|API|ContainerCreating|NotReady|StatefulSet)\b/g;
/** Anything that looks like a name from the source is jargon, whether or not someone thought to list it. */
const CODE_NAME = /\b(?:[A-Za-z][a-z]+(?:[A-Z][a-z]*)+|[A-Z]{2,}\d?)\b/g;

const JARGON = [
  ...TERMS.map(({ pattern }) => new RegExp(`(?<![\\w-])(?:${pattern.source})(?![\\w-])`)),
  ...COURSE.lessons.flatMap(({ steps }) => steps.flatMap(wordsIn).map(({ term }) => patternOf(term))),
];

function laneNames({ scenario }: LessonStep, { views, actors }: LaneChoice): string[] {
  const run = runOf(scenario);
  return [
    ...(run.volumes[0]?.lanes ?? []).filter(({ view }) => views?.includes(view) ?? true),
    ...run.actors.filter(({ id }) => actors?.includes(id) ?? true),
  ].flatMap(({ title, subtitle }) => [title, subtitle]);
}

/** The labels of the larger dots, before and after the step. The names of EC2's calls say what they do. */
function dotLabels(step: LessonStep): string[] {
  return [step.scenario, solutionOf(step) ?? step.scenario]
    .flatMap((scenario) => runOf(scenario).events)
    .filter(({ weight, actor }) => weight === 'major' && step.actors?.includes(actor))
    .map(({ label }) => label.replace(/\b(Attach|Detach|Delete|Describe)Volumes?\b/, ''));
}

/** Goes through lessons in order, and lists each use of a term that no step so far has explained. */
function unexplained(lessons: readonly Lesson[]): string[] {
  const explained: { term: string; means: string }[] = [];
  const faultsIn = (place: string, texts: readonly string[]) => {
    // Quoted output is there to be recognised. A name that a definition itself introduces is explained by it.
    const text = texts.join('\n').replace(BRACED, '').replace(/`.*?`/g, '').replace(KNOWN, '');
    const used = [
      ...JARGON.flatMap((pattern) => pattern.exec(text)?.[0] ?? []),
      ...(text.match(CODE_NAME) ?? []),
    ];
    return [...new Set(used)]
      .filter((use) => !explained.some(({ term }) => patternOf(term).test(use)))
      .map((use) => `${place}: ${use}`);
  };
  return lessons.flatMap(({ name, steps, closing }) => [
    ...steps.flatMap((step) => {
      const screens = [
        ...step.sights.map(({ words, title, say, point }) => ({
          words,
          texts: [title, say, ...laneNames(step, { views: lanesAmong(point), actors: [] })],
        })),
        { words: step.words, texts: [...proseOf(step), ...laneNames(step, step), ...dotLabels(step)] },
      ];
      return screens.flatMap(({ words, texts }) => {
        explained.push(...words);
        return faultsIn(`${name}/${step.id}`, [...words.map(({ means }) => means), ...texts]);
      });
    }),
    ...faultsIn(`${name}/end`, closing?.signs ?? []),
  ]);
}

describe('terms', () => {
  it('are explained before the full course uses them, in its text or on a lane or a dot', () => {
    expect(unexplained(COURSE.fullCourse)).toEqual([]);
  });

  it('are explained on the short path itself, before it uses them', () => {
    expect(unexplained(COURSE.shortPath)).toEqual([]);
  });

  it('are explained within the tour, which stands alone', () => {
    expect(unexplained([COURSE.tour])).toEqual([]);
  });

  it('would be missed if the first lesson were left out', () => {
    expect(unexplained(COURSE.fullCourse.slice(1))).toContain('handshake/letting-go: kubelet');
    expect(unexplained(COURSE.shortPath.slice(1))).toContain('letting-go/report: kubelet');
  });

  it('are recalled for someone who comes to a later step by its link', () => {
    const step = COURSE.lessons.find(({ name }) => name === 'six-minutes')?.steps[0];
    const recalled = step && wordsRecalledBy(step, COURSE.lessons).map(({ term }) => term);
    expect(recalled).toEqual(expect.arrayContaining(['ASOW', 'sync', 'force detach']));
  });

  it('are each given to the speaker once, even when the talk skips the step that explains them', () => {
    const path = COURSE.talk.map(({ step }) => step);
    const terms = wordsAlong(path, COURSE.lessons).flatMap((words) => words.map(({ term }) => term));
    expect(terms).toContain('sync');
    expect(new Set(terms).size).toBe(terms.length);
  });
});
