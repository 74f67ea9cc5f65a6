import { describe, expect, it } from 'vitest';
import { parseDuration } from '../scenario/duration.ts';
import type { Scenario } from '../scenario/types.ts';
import { profileOf, usesCsi } from '../versions/profiles.ts';
import { holds } from './claims.ts';
import { evidenceOf } from './evidence.ts';
import {
  debriefFits,
  hasGoal,
  isQuestion,
  isRight,
  missOf,
  runOf,
  solutionOf,
  goalStatusOf,
} from './judging.ts';
import { COURSE } from './lessons/index.ts';
import { entryNamed } from './lessons/setup.ts';
import type { GoalStep, Lesson, QuestionStep, LessonStep } from './lessons/types.ts';
import { eventLike, wordsOf } from './phrase.ts';
import { BRACED, tell } from './prose.ts';
import { wordsIn } from './words.ts';

const LESSONS = [COURSE.tour, ...COURSE.lessons];

interface Passage {
  readonly text: string;
  readonly about: Scenario;
}

function passages(about: Scenario, texts: readonly string[]): Passage[] {
  return texts.map((text) => ({ text, about }));
}

function solved(step: LessonStep): Scenario {
  return solutionOf(step) ?? expect.unreachable(`${step.id} has no solution`);
}

/** Each text of a step, with the run that it is about. */
function passagesOf(step: LessonStep): Passage[] {
  const says = (some: readonly { say: string }[]) => some.map(({ say }) => say);
  const attempts = step.kind === 'mend' ? step.moves : step.kind === 'break' ? step.misses : [];
  return [
    ...passages(step.scenario, [
      ...step.text,
      step.task,
      ...step.sights.map(({ title }) => title),
      ...wordsIn(step).map(({ means }) => means),
      ...says([...step.sights, ...step.hints, ...step.notes, ...(step.kind === 'mend' ? step.moves : [])]),
      ...(isQuestion(step) ? step.answers.map(({ why }) => why) : []),
    ]),
    ...passages(solved(step), [...step.debrief, ...says(step.pins)]),
    ...attempts.map(({ why, scenario }) => ({ text: why, about: scenario })),
  ];
}

function allPassagesOf(lesson: Lesson): Passage[] {
  const { steps, closing } = lesson;
  const slides = COURSE.talk.filter((slide) => slide.lesson === lesson);
  return [
    ...steps.flatMap(passagesOf),
    ...(closing ? passages(closing.scenario, closing.signs) : []),
    ...slides.flatMap(({ step, notes, after }) => passages(solved(step), [...notes, ...after])),
  ];
}

function expectFairGoal(step: GoalStep): void {
  const meets = (scenario: Scenario) => goalStatusOf(step, runOf(scenario)).met;
  expect(meets(step.scenario), 'the start meets the goal').toBe(false);
  expect(meets(solved(step)), 'the solution meets the goal').toBe(true);
  if (step.kind === 'mend') {
    const [right, wrong] = [true, false].map((met) =>
      step.moves.filter(({ scenario }) => meets(scenario) === met),
    );
    expect(wrong?.length, 'wrong moves').toBeGreaterThan(1);
    for (const { say, scenario } of right ?? []) expect(debriefFits(step, runOf(scenario)), say).toBe(true);
    return;
  }
  expect(step.misses.length, 'wrong moves').toBeGreaterThan(0);
  for (const { scenario, why } of step.misses) {
    expect(meets(scenario), why).toBe(false);
    expect(missOf(step, runOf(scenario))).toBe(why);
  }
}

function expectFairQuestion(step: QuestionStep): void {
  const run = runOf(step.scenario);
  // The right answer is the one with nothing to be said against it.
  expect(step.answers.map((answer) => [answer.say, isRight(step, answer)])).toEqual(
    step.answers.map(({ say, why }) => [say, why === '']),
  );
  expect(step.answers.filter(({ why }) => why === '')).toHaveLength(1);
  if (step.kind === 'predict') {
    const places = [step.pauseAfter, ...step.pins.map(({ on }) => on)].map(
      (on) => eventLike(run, on)?.index ?? NaN,
    );
    expect(
      places.every((place, at) => place > (places[at - 1] ?? -1)),
      'notes follow the pause in order',
    ).toBe(true);
    return;
  }
  const lines = evidenceOf(run, step.atMs).flatMap((exhibit) => exhibit.lines);
  expect(
    step.clues.filter((clue) => !lines.some(({ text }) => text.includes(clue))),
    'clues not in the evidence',
  ).toEqual([]);
}

function expectMarksInView(step: LessonStep): void {
  const marks = [
    ...[...step.notes.map(({ on }) => on), ...step.hints.flatMap(({ point }) => point ?? [])].map((on) => ({
      on,
      of: step.scenario,
    })),
    ...step.pins.map(({ on }) => ({ on, of: solved(step) })),
  ];
  for (const { on, of } of marks) {
    const actor = eventLike(runOf(of), on)?.actor;
    expect(step.actors, `the lane of ${on}`).toContain(actor);
  }
  expect(runOf(step.scenario).actors.map(({ id }) => id)).toEqual(
    expect.arrayContaining([...(step.actors ?? [])]),
  );
}

const DURATION = /\b(\d+) (s|min)\b/g;
const TYPED_FIGURE =
  /(?<![\w-])\d|\b(two|three|four|five|six|ten|twenty|thirty|half a|an?) (second|minute|hour)s?\b(?! (list|attach))/i;

describe.each(LESSONS)('$name', (lesson) => {
  it.each(lesson.steps)(
    '$id is passed by its solution, and neither by its start nor by a wrong move',
    (step) => {
      if (hasGoal(step)) expectFairGoal(step);
      if (isQuestion(step)) expectFairQuestion(step);
      if (step.kind !== 'look') expect(step.hints.length, 'hints').toBeGreaterThan(0);
      expectMarksInView(step);
    },
  );

  // AWS documents both outcomes, and which one happens is unverified.
  it('judges alike whether the detach of a mounted volume hangs or pulls it from the guest', () => {
    const pulling = (scenario: Scenario): Scenario =>
      holds('finds detach-while-mounted', runOf(scenario))
        ? {
            ...scenario,
            nodes: scenario.nodes.map((node) => ({ ...node, mountedDetach: 'pulled-from-guest' })),
          }
        : scenario;
    for (const step of lesson.steps) {
      const tried = [
        step.scenario,
        solved(step),
        ...(step.kind === 'mend' ? step.moves.map((move) => move.scenario) : []),
      ];
      const judged = (scenario: Scenario) =>
        isQuestion(step)
          ? step.answers.map(({ check }) => holds(check, runOf(scenario)))
          : hasGoal(step) && goalStatusOf(step, runOf(scenario)).met;
      expect(tried.map(pulling).map(judged), step.id).toEqual(tried.map(judged));
    }
    const certain = allPassagesOf(lesson).filter(
      ({ text }) => /\bhangs?\b/.test(text) && !/in this run/i.test(text),
    );
    expect(certain.map(({ text }) => text)).toEqual([]);
  });

  it('says only what its runs bear out', () => {
    expect(allPassagesOf(lesson).flatMap(({ text, about }) => tell(text, runOf(about)).untrue)).toEqual([]);
  });

  it('takes every figure from a run, or from the check beside it', () => {
    const typed = allPassagesOf(lesson).filter(({ text }) =>
      TYPED_FIGURE.test(text.replace(BRACED, '').replace(/`.*?`/g, '')),
    );
    expect(typed.map(({ text }) => text)).toEqual([]);

    const conditions = lesson.steps.flatMap((step) =>
      hasGoal(step) ? step.goal : isQuestion(step) ? step.answers : [],
    );
    for (const { say, check } of conditions) {
      for (const [, count, unit = ''] of say.matchAll(DURATION))
        expect(wordsOf(check).map(parseDuration), say).toContain(parseDuration(`${count}${unit[0]}`));
    }
  });

  it('quotes only log lines that its runs write', () => {
    const unfounded = allPassagesOf(lesson).flatMap(({ text, about }) =>
      text
        .split('`')
        .filter((piece, at) => at % 2 === 1 && !/^(kubectl|aws) /.test(piece))
        .filter((quote) => !holds(`logs ${JSON.stringify(quote)}`, runOf(about))),
    );
    expect(unfounded).toEqual([]);
  });

  it('names in its hints only dots that are on screen', () => {
    for (const { hints, scenario, actors } of lesson.steps) {
      const labels = runOf(scenario).events.flatMap(({ label, actor }) =>
        actors?.includes(actor) ? label : [],
      );
      const named = hints.flatMap(({ say, point }) => (point ? (say.match(/(?<=“).*?(?=”)/g) ?? []) : []));
      expect(labels).toEqual(expect.arrayContaining(named));
    }
  });
});

describe('the short path', () => {
  const { shortPath, fullCourse } = COURSE;
  const toldIn = ({ steps, closing }: Lesson) => [
    ...steps.flatMap(passagesOf),
    ...(closing ? passages(closing.scenario, closing.signs) : []),
  ];

  it('takes under an hour, in at most seven lessons', () => {
    expect(shortPath.length).toBeLessThanOrEqual(7);
    expect(shortPath.reduce((total, { minutes }) => total + minutes, 0)).toBeLessThan(60);
  });

  it.each(shortPath)('runs on a current release with CSI, whatever is tried: $name', (lesson) => {
    const runs = [...lesson.steps.map(solved), ...toldIn(lesson).map(({ about }) => about)];
    const dated = runs.filter((scenario) => profileOf(scenario).historical || !usesCsi(scenario));
    expect(dated.map((scenario) => profileOf(scenario).title)).toEqual([]);
  });

  it('refers to no lesson or part that it leaves out', () => {
    const allusion =
      /\b(lesson on|(last|next|this|earlier|first) (part|lesson)|you (met|did|saw)|founding|in-tree|no longer calls|(just|are) as before)\b/i;
    const titles = [...COURSE.parts, ...fullCourse.filter((lesson) => !shortPath.includes(lesson))].map(
      ({ title }) => title,
    );
    const references = (lessons: readonly Lesson[]) =>
      lessons
        .flatMap(toldIn)
        .map(({ text }) => text)
        .filter((text) => allusion.test(text) || titles.some((title) => text.includes(title)));
    expect(references(shortPath)).toEqual([]);
    expect(references(fullCourse).join()).toContain('the lesson on backoff');
  });
});

describe('the course', () => {
  it('has lessons of five to ten minutes, each closing with signs and a source', () => {
    for (const { name, minutes, closing } of COURSE.lessons) {
      expect(minutes >= 5 && minutes <= 10, name).toBe(true);
      expect(closing?.signs.length, name).toBeGreaterThan(1);
      expect(closing?.sources.length, name).toBeGreaterThan(0);
    }
  });

  it('offers AWS as evidence in every diagnosis, and VolumeAttachments wherever there is CSI', () => {
    for (const step of LESSONS.flatMap(({ steps }) => steps).filter((each) => each.kind === 'diagnose')) {
      const analysis = runOf(step.scenario);
      const titles = evidenceOf(analysis, step.atMs).map(({ title }) => title);
      expect(titles).toContain('aws ec2 describe-volumes');
      expect(titles.includes('get volumeattachment')).toBe(analysis.run.config.csi !== null);
      expect(titles.filter((title) => title.startsWith('describe node'))).toEqual([]);
    }
  });

  it('is right that the Failed PV went, came back and went again', () => {
    const { scenario } = entryNamed('delete-before-detach');
    const fails = (profile: Scenario['profile']) => holds('finds pv-failed', runOf({ ...scenario, profile }));
    expect((['openshift-3.5', 'openshift-3.9', 'k8s-1.22'] as const).map(fails)).toEqual([
      false,
      true,
      false,
    ]);
  });

  it('never advises the out-of-service taint without the check before it and its removal after', () => {
    const taints = ({ actions }: Scenario) => actions.some((action) => action.do === 'taint-out-of-service');
    const advice = LESSONS.flatMap(({ steps, closing }) => [
      ...steps.flatMap((step) =>
        step.kind === 'mend'
          ? step.moves
              .filter(({ scenario }) => taints(scenario) && goalStatusOf(step, runOf(scenario)).met)
              .map(({ why }) => [why, ...step.debrief])
          : [],
      ),
      closing?.signs.filter((sign) => /taint|restarting/.test(sign)) ?? [],
    ]).filter((texts) => texts.length > 0);
    expect(advice.length).toBeGreaterThan(3);
    for (const texts of advice)
      expect(texts.join(' ')).toMatch(/not merely restarting.*remove (it|the taint)/i);
  });

  it('rounds a wait to minutes only if it is close to a whole one', () => {
    const { scenario } = entryNamed('first-attach');
    const about = (attach: number) =>
      tell(
        '{about gap ec2/AttachVolume ec2/attach-done}',
        runOf({ ...scenario, timings: { attach } }),
      ).text.replace(/\s/g, ' ');
    expect([about(364_000), about(394_000)]).toEqual(['6 minutes', '6 min 34 s']);
  });

  it('has a tour that ends with a drag', () => {
    expect(COURSE.tour.steps.at(-1)?.kind).toBe('break');
  });

  it('has a talk of sixty minutes, through all four parts, with notes on every slide', () => {
    expect(COURSE.talk.reduce((total, { minutes }) => total + minutes, 0)).toBe(60);
    expect(COURSE.talk.filter(({ notes }) => notes.length === 0)).toEqual([]);
    const visited = COURSE.parts.filter(({ lessons }) =>
      COURSE.talk.some(({ lesson }) => lessons.includes(lesson)),
    );
    expect(visited).toHaveLength(4);
  });

  it('keeps the names that links and saved progress hold', async () => {
    const names = LESSONS.flatMap(({ name, steps }) =>
      steps.map(({ id, kind }) => `${name}/${id} ${kind}\n`),
    );
    expect(new Set(names.map((name) => name.split(' ')[0])).size).toBe(names.length);
    await expect(names.join('')).toMatchFileSnapshot('./lessons.steps.txt');
  });
});
