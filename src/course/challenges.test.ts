import { describe, expect, it } from 'vitest';
import { entryBehind } from '../library/index.ts';
import { withShift } from '../scenario/edits.ts';
import { packFragment } from '../scenario/fragment.ts';
import { flawOf, operatorMoves, stepOfChallenge } from './challenge-step.ts';
import { unmarked } from './disguise.ts';
import { hasGoal, isQuestion, isRight, runOf, solutionOf, goalStatusOf, wordingOf } from './judging.ts';
import {
  CHALLENGE_LIMITS,
  packChallenges,
  readChallenges,
  unpackChallenges,
  type Challenge,
} from './lessons/challenge.ts';
import BROWSER from './lessons/samples/browser-v1.json';
import SAMPLE_LINK from './lessons/samples/challenges-v1.txt?raw';
import { entryNamed } from './lessons/setup.ts';

const PACKED = SAMPLE_LINK.trim().split('#challenge/')[1] ?? '';

function challenge(entry: string, goal: Challenge['goal'], more: Partial<Challenge> = {}): Challenge {
  const { scenario } = entryNamed(entry);
  return { id: entry, title: '', brief: '', hints: [], notes: [], debrief: '', scenario, goal, ...more };
}

// Trainers have sent such links out. Never change the sample: add another for a new version.
describe('the sample link of version 1', () => {
  const set = unpackChallenges(PACKED);
  const steps = set.challenges.map((each) => stepOfChallenge(each, 'sample'));

  it('opens, in order, and can be written again', () => {
    expect([set.title, ...steps.map(({ kind }) => kind)]).toEqual([
      'Week one',
      'break',
      'mend',
      'predict',
      'diagnose',
    ]);
    expect(set.challenges[0]?.notes).toEqual([
      { on: 'ec2/detach-done/data/node-a#1', say: 'From here a delete is safe & sound.' },
    ]);
    expect(unpackChallenges(packChallenges(set))).toEqual(set);
  });

  it.each(steps)('has a $kind challenge that can be won', (step) => {
    expect(flawOf(step)).toBeUndefined();
    expect(entryBehind(step.scenario), 'the library would give it away').toBeUndefined();
    if (hasGoal(step)) expect(goalStatusOf(step, runOf(solutionOf(step) ?? step.scenario)).met).toBe(true);
    if (isQuestion(step)) expect(step.answers.filter((answer) => isRight(step, answer))).toHaveLength(1);
  });

  it('keeps the trainer’s text as text', () => {
    const [step] = steps;
    expect(step?.text.map((text) => wordingOf(step, text, runOf(step.scenario)))).toEqual([
      'Delete things in the wrong order.',
      '<img src=x> and {time user} and `code` stay as typed.',
    ]);
  });
});

describe('a set without ids', () => {
  it('takes the names under which the progress in its link was kept', () => {
    const ids = unpackChallenges(PACKED).challenges.map(({ id }) => id);
    expect(ids).toEqual(['1706bbc4/1', '1706bbc4/2', '1706bbc4/3', '1706bbc4/4']);
  });

  it('is the same from the trainer’s browser as from the link that it gave', () => {
    const set = readChallenges(BROWSER.storage['volrace.challenges'].data);
    expect(set).toEqual(unpackChallenges(BROWSER.hash.replace('#challenge/', '')));
    expect(Object.keys(BROWSER.storage['volrace.progress'].data)).toEqual([
      `challenge/${set.challenges[0]?.id}`,
    ]);
  });
});

describe('a link that cannot be opened', () => {
  const pack = (...challenges: Challenge[]) => packChallenges({ title: '', challenges });
  const plain = challenge('first-attach', { kind: 'mend' });

  it.each([
    ['truncated', PACKED.slice(0, 200)],
    ['corrupt', PACKED.replace(/(?<=^.{60})./, (letter) => (letter === 'a' ? 'b' : 'a'))],
    ['format version 2', packFragment('{"version":2}')],
    ['not what a challenge holds', packFragment('{"version":1,"title":"","challenges":[7]}')],
    ['holds no challenge', pack()],
    ['not the id of a challenge', pack({ ...plain, id: '' })],
    [
      'limit of 10 hints',
      pack({ ...plain, hints: Array.from({ length: CHALLENGE_LIMITS.hints + 1 }, () => '') }),
    ],
    ['limit of 120 characters', pack({ ...plain, title: 'x'.repeat(CHALLENGE_LIMITS.title + 1) })],
  ])('says why: %s', (reason, packed) => {
    expect(() => unpackChallenges(packed)).toThrow(reason);
  });
});

describe('a challenge', () => {
  it.each([
    ['already meets', challenge('first-attach', { kind: 'mend' })],
    ['already meets', challenge('volume-in-use', { kind: 'break', finding: 'pod-stuck' })],
    [
      'solution does not meet',
      challenge(
        'pod-moves',
        { kind: 'break', finding: 'pv-failed' },
        { solution: entryNamed('first-attach').scenario },
      ),
    ],
    [
      'does not happen',
      challenge('first-attach', { kind: 'predict', pauseAfter: 'user/delete-pod/web-0#1' }),
    ],
    ['nothing to diagnose', challenge('first-attach', { kind: 'diagnose' })],
  ])('is flawed if it could not be played: %s (%#)', (flaw, draft) => {
    expect(flawOf(stepOfChallenge(draft, 'draft'))).toContain(flaw);
  });

  it.each([
    ['stale-device-path', 'stale-device-path'],
    ['failed-detach-completes', 'stale-device-path'],
    ['throttled-detach', 'forgotten-attachment'],
    ['old-device-name', 'wrong-volume-mounted'],
    ['delete-before-detach', 'pv-failed'],
  ])('to diagnose %s has %s as its answer, and its own reason against each other', (entry, kind) => {
    const step = stepOfChallenge(challenge(entry, { kind: 'diagnose' }), 'draft');
    if (!isQuestion(step)) return expect.unreachable();
    expect(step.answers.filter((answer) => isRight(step, answer))).toMatchObject([
      { check: `finds ${kind}` },
    ]);
    expect(new Set(step.answers.map(({ why }) => why)).size).toBe(4);
  });

  it('starts with the trainer’s drag written into its action, and is solved by a drag back', () => {
    const { scenario } = entryNamed('stale-device-path');
    const id = 'user/create-pod/web-1#1';
    const solution = withShift(scenario, id, 0);
    const step = stepOfChallenge(challenge('stale-device-path', { kind: 'mend' }, { solution }), 'draft');
    const [brokenMs, healthyMs] = [scenario, solution].map((each) => runOf(each).event(id)?.atMs);
    expect(runOf(step.scenario).summary).toBe(runOf(scenario).summary);
    expect(runOf(step.scenario).event(id)).toMatchObject({ atMs: brokenMs, plannedMs: brokenMs });
    expect(runOf(solutionOf(step) ?? scenario).event(id)).toMatchObject({
      atMs: healthyMs,
      plannedMs: brokenMs,
    });
  });

  it('marks the learner’s drag of an event that is no action, and not the trainer’s', () => {
    const dragged = (shiftMs: number) =>
      withShift(entryNamed('first-attach').scenario, 'ec2/attach-done/data/node-a#1', shiftMs);
    const marks = (shiftMs: number) =>
      unmarked(runOf(dragged(shiftMs)), dragged(60_000)).edits.map(({ status }) => status);
    expect([marks(60_000), marks(5000)]).toEqual([[], ['applied']]);
  });

  it('gives the rules of the out-of-service taint with each action that sets it, and with no other', () => {
    const actions = [{ atMs: 10_000, do: 'stop-instance', node: 'node-a' } as const];
    const scenario = { ...entryNamed('multi-attach-wait').scenario, actions };
    const moves = operatorMoves(runOf(scenario));
    const cautioned = moves.filter(({ why }) => /not merely restarting.*Remove it/.test(why));
    expect(cautioned).toEqual(moves.filter(({ say }) => /\btaint\b/i.test(say)));
    expect(cautioned).not.toEqual([]);
  });

  it('is not mended by being rid of the waiting pod', () => {
    const step = stepOfChallenge(challenge('stale-device-path', { kind: 'mend' }), 'draft');
    const actions = [
      ...step.scenario.actions,
      { atMs: 180_000, do: 'delete-pod', pod: 'web-1', force: false } as const,
    ];
    const status = hasGoal(step) && goalStatusOf(step, runOf({ ...step.scenario, actions }));
    expect(status && status.conditions.filter(({ met }) => !met)).toEqual([
      { say: 'A pod runs with data', met: false },
    ]);
  });
});

it('leaves out the notes of a scenario and of its solution, which may give the answer away', () => {
  const { scenario } = entryNamed('stale-device-path');
  const noted = { ...scenario, notes: [{ atMs: 0, text: 'The device path is stale' }] };
  const challenges = [challenge('stale-device-path', { kind: 'mend' }, { scenario: noted, solution: noted })];
  const [opened] = unpackChallenges(packChallenges({ title: '', challenges })).challenges;
  expect([opened?.scenario, opened?.solution]).toEqual([scenario, scenario]);
});
