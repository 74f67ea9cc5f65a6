import { isLasting, sameFinding } from '../../judge/findings/lasting.ts';
import { judge, type Judgement } from '../../judge/judge.ts';
import { briefly, stillWrong } from '../../judge/summary/still-wrong.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { Remedy } from './candidates.ts';
import { harmsOf, NOTICEABLE_MS, type Harm } from './harm.ts';
import type { RemedyPlan } from './plan.ts';
import { withSteps } from './steps.ts';
import { endOf, isPodWait } from './wait.ts';

/** From the best to the worst. */
export const OUTCOMES = ['heals', 'helps', 'unsafe', 'undecided', 'no-help'] as const;

/** What comes of an operator's steps. */
export interface Trial {
  readonly scenario: Scenario;
  readonly outcome: (typeof OUTCOMES)[number];
  /** When the wait ends. Infinity if it never does. */
  readonly endMs: number;
  /** Infinity if it ends a wait that would have no end. Below 0 if it makes the wait longer. */
  readonly savedMs: number;
  readonly harms: readonly Harm[];
  /** What else is wrong at the end, as a clause. Empty if nothing is. */
  readonly left: string;
}

/** What is wrong at the end. A pod that waited for another volume is not cured by being gone. */
function leftIn(after: Judgement, { run, atMs, wait }: RemedyPlan): string {
  // What a wait that ends by itself leaves behind is no fault of the steps.
  const left = stillWrong(after).filter(
    (each) => isLasting(wait) || !run.findings.some((old) => isLasting(old) && sameFinding(old, each)),
  );
  if (left.length > 0) return briefly(left, after).text;
  const unserved = run.findings.find(
    (each) =>
      isLasting(each) && isPodWait(each) && each.fromMs <= atMs && endOf(each, after, atMs) === Infinity,
  );
  return unserved && unserved.volume !== null ? `no new pod gets to run with ${unserved.volume}` : '';
}

/** Judges a run in which steps were taken from the plan's time on. */
export function trialOf(after: Judgement, plan: RemedyPlan): Trial {
  const isSettled = after.trace.ending === 'settled';
  const endMs = endOf(plan.wait, after, plan.atMs);
  const savedMs = endMs === plan.endMs ? 0 : plan.endMs - endMs;
  const harms = harmsOf(plan, after);
  const left = isSettled ? leftIn(after, plan) : '';
  const gain = savedMs <= NOTICEABLE_MS ? 'no-help' : left === '' ? 'heals' : 'helps';
  const outcome = harms.some(({ kind }) => kind === 'data') ? 'unsafe' : isSettled ? gain : 'undecided';
  return { scenario: after.scenario, outcome, endMs, savedMs, harms, left };
}

export function tryRemedy(plan: RemedyPlan, { steps }: Remedy): Trial {
  return trialOf(judge(withSteps(plan.run.scenario, plan.atMs, steps)), plan);
}

export function isGain({ outcome }: Trial): boolean {
  return outcome === 'heals' || outcome === 'helps';
}

/** By outcome. Within one, those that harm nothing come first, and then those that save most. */
export function byMerit(a: Trial, b: Trial): number {
  const rankOf = ({ outcome, harms }: Trial) => 2 * OUTCOMES.indexOf(outcome) + Math.sign(harms.length);
  return rankOf(a) - rankOf(b) || a.endMs - b.endMs || 0;
}

export const MOMENT_STEP_MS = 5000;

/**
 * The last time at which a remedy that helps now still does, found by halving to within five seconds. `latestMs` is
 * where the search ends, and is given back if it still helps then.
 */
export function lastMomentOf(plan: RemedyPlan, remedy: Remedy, latestMs: number): number {
  const helpsAt = (atMs: number) => isGain(tryRemedy({ ...plan, atMs }, remedy));
  if (plan.endMs === Infinity && (latestMs <= plan.atMs || helpsAt(latestMs)))
    return Math.max(latestMs, plan.atMs);
  let [helps, fails] = [0, Math.ceil((latestMs - plan.atMs) / MOMENT_STEP_MS)];
  while (fails - helps > 1) {
    const middle = (helps + fails) >> 1;
    if (helpsAt(plan.atMs + middle * MOMENT_STEP_MS)) helps = middle;
    else fails = middle;
  }
  return plan.atMs + helps * MOMENT_STEP_MS;
}
