import { flawOf, stepOfChallenge } from '../../../../course/challenge-step.ts';
import { solutionOf } from '../../../../course/judging.ts';
import type { Challenge } from '../../../../course/lessons/challenge.ts';
import { tellsTheStory } from '../../../../judge/lanes/telling.ts';
import { mainFinding } from '../../../../judge/summary/summary.ts';
import type { Analysis, RunEvent } from '../../../../judge/types.ts';

export type Goal = Challenge['goal'];

export const GOAL_KINDS: readonly (readonly [Goal['kind'], string])[] = [
  ['break', 'Break it: drag until something goes wrong'],
  ['mend', 'Mend it: act or drag until all is well'],
  ['predict', 'Predict: say how it ends, from a pause'],
  ['diagnose', 'Diagnose: name the fault from logs alone'],
];

export function majorEvents({ events }: Analysis): RunEvent[] {
  return events.filter(tellsTheStory);
}

/** A first guess at a goal, from the run on screen. */
export function goalOfKind(kind: Goal['kind'], analysis: Analysis): Goal {
  if (kind === 'break') return { kind, finding: mainFinding(analysis.findings)?.kind ?? 'pod-stuck' };
  if (kind !== 'predict') return { kind };
  const lastAction = majorEvents(analysis).findLast(({ actor }) => actor === 'user') ?? analysis.events[0];
  return lastAction ? { kind, pauseAfter: lastAction.id } : { kind: 'diagnose' };
}

interface Soundness {
  /** Why it cannot be played, if so. */
  readonly flaw: string | undefined;
  /** It can be played, but neither a kept run nor an action on offer meets its goal. */
  readonly isUnsolved: boolean;
}

const checked = new WeakMap<Goal, Soundness & Pick<Challenge, 'solution'>>();

/** It takes some simulations, so it is not worked out again for each letter typed. */
export function soundnessOf(challenge: Challenge): Soundness {
  const { goal, solution } = challenge;
  const known = checked.get(goal);
  if (known && known.solution === solution) return known;
  const step = stepOfChallenge(challenge, 'draft');
  const flaw = flawOf(step);
  const soundness = { flaw, isUnsolved: flaw === undefined && solutionOf(step) === undefined };
  checked.set(goal, { ...soundness, solution });
  return soundness;
}
