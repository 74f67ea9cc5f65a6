import { describe, expect, it } from 'vitest';
import { entryBehind } from '../../library/index.ts';
import {
  CHALLENGE_LIMITS,
  packChallenges,
  unpackChallenges,
  type Challenge,
} from '../../library/lessons/challenge.ts';
import SAMPLE_LINK from '../../library/lessons/samples/challenges-v1.txt?raw';
import { entryNamed } from '../../library/lessons/setup.ts';
import { packFragment } from '../../scenario/fragment.ts';
import { flawOf, stepOfChallenge } from './challenge-step.ts';
import { hasGoal, isQuestion, isRight, runOf, solutionOf, standingOf, wordingOf } from './judging.ts';

const PACKED = SAMPLE_LINK.trim().split('#challenge/')[1] ?? '';

function challenge(entry: string, goal: Challenge['goal'], more: Partial<Challenge> = {}): Challenge {
  const { scenario } = entryNamed(entry);
  return { title: '', brief: '', hints: [], notes: [], debrief: '', scenario, goal, ...more };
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
    if (hasGoal(step)) expect(standingOf(step, runOf(solutionOf(step) ?? step.scenario)).met).toBe(true);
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

describe('a link that cannot be opened', () => {
  const pack = (...challenges: Challenge[]) => packChallenges({ title: '', challenges });
  const plain = challenge('first-attach', { kind: 'mend' });

  it.each([
    ['truncated', PACKED.slice(0, 200)],
    ['corrupt', PACKED.replace(/(?<=^.{60})./, (letter) => (letter === 'a' ? 'b' : 'a'))],
    ['format version 2', packFragment('{"version":2}')],
    ['not what a challenge holds', packFragment('{"version":1,"title":"","challenges":[7]}')],
    ['holds no challenge', pack()],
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

  it('is not mended by being rid of the waiting pod', () => {
    const step = stepOfChallenge(challenge('stale-device-path', { kind: 'mend' }), 'draft');
    const actions = [
      ...step.scenario.actions,
      { atMs: 180_000, do: 'delete-pod', pod: 'web-1', force: false } as const,
    ];
    const standing = hasGoal(step) && standingOf(step, runOf({ ...step.scenario, actions }));
    expect(standing && standing.conditions.filter(({ met }) => !met)).toEqual([
      { say: 'A pod runs with data', met: false },
    ]);
  });
});
