import { flawOf, stepOfChallenge } from '../../../analysis/course/challenge-step.ts';
import { mainFinding } from '../../../analysis/summary.ts';
import type { Analysis, RunEvent } from '../../../analysis/types.ts';
import type { Challenge } from '../../../library/lessons/challenge.ts';

export type Goal = Challenge['goal'];

export const GOAL_KINDS: readonly (readonly [Goal['kind'], string])[] = [
  ['break', 'Break it: drag until something goes wrong'],
  ['mend', 'Mend it: act or drag until all is well'],
  ['predict', 'Predict: say how it ends, from a pause'],
  ['diagnose', 'Diagnose: name the fault from logs alone'],
];

export function tellingEvents({ events }: Analysis): RunEvent[] {
  return events.filter(({ weight, repeat }) => weight === 'major' && !repeat);
}

/** A first guess at a goal, from the run on screen. */
export function goalOfKind(kind: Goal['kind'], analysis: Analysis): Goal {
  if (kind === 'break') return { kind, finding: mainFinding(analysis.findings)?.kind ?? 'pod-stuck' };
  if (kind !== 'predict') return { kind };
  const lastAction = tellingEvents(analysis).findLast(({ actor }) => actor === 'user') ?? analysis.events[0];
  return lastAction ? { kind, pauseAfter: lastAction.id } : { kind: 'diagnose' };
}

const flaws = new WeakMap<
  Goal,
  { readonly solution: Challenge['solution']; readonly flaw: string | undefined }
>();

/** It takes a simulation or two, so it is not worked out again for each letter typed. */
export function challengeFlaw(challenge: Challenge): string | undefined {
  const { goal, solution } = challenge;
  const known = flaws.get(goal);
  if (known && known.solution === solution) return known.flaw;
  const flaw = flawOf(stepOfChallenge(challenge, 'draft'));
  flaws.set(goal, { solution, flaw });
  return flaw;
}
