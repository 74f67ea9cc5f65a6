import { describe, expect, it } from 'vitest';
import { explainEvent } from '../explain/explain-event.ts';
import { withShift } from '../scenario/edits.ts';
import { beatsOf } from './beats.ts';
import { holds } from './claims.ts';
import { debriefFits, hasGoal, runOf, goalStatusOf } from './judging.ts';
import { COURSE } from './lessons/index.ts';
import { readLesson } from './lessons/read-course.ts';
import { entryNamed, undragged } from './lessons/setup.ts';
import type { GoalStep } from './lessons/types.ts';
import { tell } from './prose.ts';
import { cutShort } from './cut-short.ts';

const attach = runOf(entryNamed('first-attach').scenario);
const stale = runOf(entryNamed('stale-device-path').scenario);

function goalStep(lesson: string, id: string): GoalStep {
  const step = COURSE.lessons.find(({ name }) => name === lesson)?.steps.find((each) => each.id === id);
  return step && hasGoal(step) ? step : expect.unreachable(`${lesson}/${id} has no goal`);
}

describe('a claim', () => {
  it.each([
    'verdict stuck',
    'finds ghost-attachment',
    'ends ghost-attachment',
    'stays pod-stuck',
    'not clears',
    'not serves data',
    'happens ec2/DetachVolume',
    'order ec2/detach-done ec2/attach-done',
    'has volumesInUse node-a user/delete-pod',
    'lacks mount node-a end',
    'over 40s time ec2/attach-done',
    'logs "since volume is currently attached"',
  ])('tells two runs apart: %s', (claim) => {
    expect([holds(claim, stale), holds(claim, attach)]).toEqual([true, false]);
  });

  it('is false either way of an event that does not happen', () => {
    const claims = [
      'has aws node-a nobody',
      'lacks aws node-a nobody',
      'under 1h time nobody',
      'order nobody user',
    ];
    expect(claims.filter((claim) => holds(claim, attach))).toEqual([]);
  });

  it.each(['finds ghost', 'verdict stuck; hapens user', 'has aws', 'over soon lag', 'constructor'])(
    'throws if it is misspelt: %s',
    (claim) => expect(() => holds(claim, attach)).toThrow(/is not|needs more/),
  );
});

describe('prose', () => {
  it('has its figures filled in, and what is untrue of the run listed', () => {
    expect(
      tell(
        'It took {gap ec2/AttachVolume ec2/attach-done}, not {lasts pv-failed}. {so verdict stuck}',
        attach,
      ),
    ).toEqual({
      text: 'It took 3\u00a0s, not ….',
      untrue: ['lasts pv-failed', 'verdict stuck'],
    });
  });
});

describe('a goal', () => {
  it('is met by a drag that the lesson did not foresee', () => {
    const step = goalStep('volume-in-use', 'outage');
    const own = runOf(withShift(step.scenario, 'user/stop-controller#1', -28_000));
    expect(goalStatusOf(step, own).met).toBe(true);
  });

  it('keeps back a debrief that is not true of the learner’s own way', () => {
    const step = {
      ...goalStep('volume-in-use', 'outage'),
      debrief: ['{so order user/stop-controller user/delete-pod}'],
    };
    const drags = [-28_000, -22_000].map((shiftMs) =>
      runOf(withShift(step.scenario, 'user/stop-controller#1', shiftMs)),
    );
    expect(drags.map((run) => goalStatusOf(step, run).met)).toEqual([true, true]);
    expect(drags.map((run) => debriefFits(step, run))).toEqual([true, false]);
  });

  it('is not mended by dragging the incident away', () => {
    const step = goalStep('stale-device-path', 'fix');
    const { met, conditions } = goalStatusOf(
      step,
      runOf(withShift(step.scenario, 'user/create-pod/web-1#1', 14_000)),
    );
    expect([met, conditions.map((each) => each.met)]).toEqual([false, [true, true, false]]);
  });
});

describe('a fault', () => {
  it('cannot be mended by moving its window', () => {
    const step = goalStep('throttled-detach', 'fix');
    const faults = step.scenario.faults.map((fault) => ({ ...fault, untilMs: fault.fromMs + 1000 }));
    const { conditions } = goalStatusOf(step, runOf({ ...step.scenario, faults }));
    expect(conditions.map(({ met }) => met)).toEqual([true, true, false]);
  });
});

describe('a paused run', () => {
  it('holds nothing of what follows', () => {
    const untilMs = 20_000;
    const partial = cutShort(stale, untilMs);
    const { events, findings, summary, volumes, disagreements, event } = partial;
    const spans = volumes.flatMap(({ lanes }) => lanes.flatMap((lane) => lane.spans));
    const times = [
      ...events.flatMap((each) => [each, ...explainEvent(partial, each).effects]).map(({ atMs }) => atMs),
      ...[...spans, ...disagreements].map((each) => each.untilMs ?? Infinity),
    ];
    expect(Math.max(...times)).toBe(untilMs);
    expect([findings, summary, event('ec2/attach-done/data/node-a#1')]).toEqual([[], '', undefined]);
    expect([
      ...spans.filter(({ finding }) => finding),
      ...events.filter(({ tone }) => tone === 'trouble'),
    ]).toEqual([]);
  });
});

describe('a presented step', () => {
  it('begins with its verdict hidden, and ends with it shown', () => {
    for (const { step } of COURSE.talk) {
      const beats = beatsOf(step);
      expect([beats[0]?.revealed, beats.at(-1)?.revealed], step.id).toEqual([false, true]);
      expect(beats.map(({ sight }) => sight).slice(0, step.sights.length), step.id).toEqual(step.sights);
      expect(beats[step.sights.length]?.until !== undefined, step.id).toBe(step.kind === 'predict');
    }
  });

  it('runs each wrong move before the right one', () => {
    const verdicts = beatsOf(goalStep('stale-device-path', 'fix')).map(
      ({ scenario }) => runOf(scenario).verdict,
    );
    expect(verdicts).toEqual(['stuck', 'stuck', 'healed', 'healthy']);
  });
});

describe('a lesson’s file', () => {
  it('gets the same run from a drag that is written into its action', () => {
    const entry = entryNamed('volume-in-use');
    const [dragged, plain] = [entry.scenario, undragged({ entry, scenario: entry.scenario })].map(runOf);
    expect(plain?.scenario.edits).toEqual([]);
    expect(plain?.events.map(({ id, atMs }) => [id, atMs])).toEqual(
      dragged?.events.map(({ id, atMs }) => [id, atMs]),
    );
  });

  it('is refused with the name of the step at fault', () => {
    const steps = [{ id: 'first', kind: 'look', task: 'Look.', start: { entry: 'nothing' } }];
    const file = { title: 'A lesson', minutes: 5, start: { entry: 'first-attach' }, steps };
    expect(() => readLesson('a', file)).toThrow(/step first.*no entry "nothing"/);
  });
});
