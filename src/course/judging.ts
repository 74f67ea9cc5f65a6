import { rememberPer } from '../engine/remember.ts';
import { analyseScenario } from '../judge/analyse.ts';
import type { Analysis } from '../judge/types.ts';
import { sameEdit } from '../scenario/edits.ts';
import type { Scenario } from '../scenario/types.ts';
import { holds } from './claims.ts';
import type { Condition, GoalStep, LessonStep, MendStep, Move, QuestionStep } from './lessons/types.ts';
import { eventLike } from './phrase.ts';
import { tell } from './prose.ts';

/** A step's scenarios are each simulated once, however often its text is drawn. */
export const runOf = rememberPer((scenario: Scenario) => analyseScenario(scenario));

export function isQuestion(step: LessonStep): step is QuestionStep {
  return step.kind === 'predict' || step.kind === 'diagnose';
}

export function hasGoal(step: LessonStep): step is GoalStep {
  return step.kind === 'break' || step.kind === 'mend';
}

export function isRight(step: QuestionStep, { check }: Condition): boolean {
  return holds(check, runOf(step.scenario));
}

/** Whether a fault or an event of the incident was changed, other than by one of the moves on offer. */
function rewritesPast({ scenario: start, moves }: MendStep, { edits, faults }: Scenario): boolean {
  return [start, ...moves.map((move) => move.scenario)].every(
    (base) =>
      JSON.stringify(faults) !== JSON.stringify(base.faults) ||
      [
        ...edits.filter((edit) => !base.edits.some((other) => sameEdit(edit, other))),
        ...base.edits.filter((edit) => !edits.some((other) => sameEdit(edit, other))),
      ].some(({ event }) => runOf(start).event(event) !== undefined),
  );
}

/** How a run stands against a goal. Only the outcome counts, and not how it was reached. */
export function goalStatusOf(step: GoalStep, analysis: Analysis) {
  const conditions = step.goal.map(({ say, check }) => ({ say, met: holds(check, analysis) }));
  if (step.kind === 'mend' && !step.mayRewrite && rewritesPast(step, analysis.scenario))
    conditions.push({ say: 'What went wrong is left as it happened (undo your drag)', met: false });
  return { conditions, met: conditions.every(({ met }) => met) };
}

/** The move on offer that gives this scenario, if any does. */
export function moveBehind(step: LessonStep, scenario: Scenario): Move | undefined {
  return step.kind === 'mend' ? step.moves.find((move) => move.scenario === scenario) : undefined;
}

/** The run that "Show me" shows. A trainer's challenge may have none. */
export function solutionOf(step: LessonStep): Scenario | undefined {
  if (!hasGoal(step)) return step.scenario;
  const moves = step.kind === 'mend' ? step.moves : [];
  return step.solution ?? moves.find(({ scenario }) => goalStatusOf(step, runOf(scenario)).met)?.scenario;
}

export function wordingOf({ literal }: { literal?: boolean }, prose: string, analysis: Analysis): string {
  return literal ? prose : tell(prose, analysis).text;
}

/** Whether all that the debrief says is true of this run too, which may have met the goal in a way of its own. */
export function debriefFits(step: LessonStep, analysis: Analysis): boolean {
  if (step.literal) return true;
  return (
    step.pins.every(({ on }) => eventLike(analysis, on)) &&
    [...step.debrief, ...step.pins.map(({ say }) => say)].every(
      (prose) => tell(prose, analysis).untrue.length === 0,
    )
  );
}

/** Why an attempt falls short, if the lesson foresaw it and its words are true of this run. */
export function missOf(step: GoalStep, analysis: Analysis): string | undefined {
  const misses = step.kind === 'break' ? step.misses : [];
  return misses.find(({ check, why }) => holds(check, analysis) && tell(why, analysis).untrue.length === 0)
    ?.why;
}
