import { commandsOf } from '../../cluster/runbook/commands.ts';
import { runbookOf } from '../../cluster/runbook/runbook.ts';
import { rememberPer } from '../../engine/remember.ts';
import { NOTICEABLE_MS } from '../../explain/remedies/harm.ts';
import { byMerit, isGain, trialOf, tryRemedy, type Trial } from '../../explain/remedies/trial.ts';
import { planAt } from '../../explain/remedies/plan.ts';
import { LIMITS } from '../../scenario/limits.ts';
import { withNotes } from '../../scenario/notes.ts';
import type { Scenario } from '../../scenario/types.ts';
import { answerOnCall, incidentOf, judged, later } from './incident.ts';
import type { Drill, Script } from './types.ts';

/** The best known fix and the tempting one are typed this long after the page, as by someone who has looked first. */
export const HEAD_START_MS = 60_000;

/** How much later than the best known fix a wait may end, for looking further. */
const ALLOWANCE_MS = 180_000;

const WAITING: Script = { say: 'Do nothing', lines: [] };

export function outcomeOf(drill: Drill, scenario: Scenario): Trial {
  return trialOf(judged(scenario), incidentOf(drill).plan);
}

export function outcomeOfScript(drill: Drill, { lines }: Script): Trial {
  const start = later(incidentOf(drill).start, HEAD_START_MS);
  return outcomeOf(
    drill,
    lines.reduce((session, line) => answerOnCall(session, line).session, start).run.scenario,
  );
}

/** The remedies that can be typed and that help, the best first. */
export function typedRemedies(drill: Drill): (Script & { readonly trial: Trial })[] {
  const { plan, start } = incidentOf(drill);
  const moment = later(start, HEAD_START_MS);
  const { remedies = [] } = planAt(plan.run, moment.atMs) ?? {};
  return remedies
    .map((remedy) => ({ remedy, lines: runbookOf(remedy, moment).commands }))
    .filter(({ lines }) => lines.length > 0)
    .map(({ remedy, lines }) => ({
      say: remedy.label,
      lines,
      trial: tryRemedy({ ...plan, atMs: moment.atMs }, remedy),
    }))
    .filter(({ trial }) => isGain(trial))
    .toSorted((a, b) => byMerit(a.trial, b.trial));
}

export const bestFixOf = rememberPer(
  (drill: Drill): Script => drill.fix ?? typedRemedies(drill)[0] ?? WAITING,
);

export const GRADES = {
  unsafe: 'You put data at risk',
  unfixed: 'It is not fixed',
  worse: 'You made it longer',
  costly: 'Fixed, at a cost',
  slow: 'Slower than it had to be',
  good: 'Well handled',
};

export type Grade = keyof typeof GRADES;

/** Only the outcome counts, and not the commands that led to it. */
export function gradeOf(own: Trial, best: Trial): Grade {
  const isBeyondBest = own.harms.some(({ kind }) => best.harms.every((harm) => harm.kind !== kind));
  if (own.outcome === 'unsafe') return 'unsafe';
  if (own.endMs === Infinity && best.endMs < Infinity) return 'unfixed';
  if (own.savedMs < -3 * NOTICEABLE_MS) return 'worse';
  if (isBeyondBest || (own.outcome === 'helps' && best.outcome !== 'helps')) return 'costly';
  return own.endMs > best.endMs + ALLOWANCE_MS || (isGain(best) && !isGain(own)) ? 'slow' : 'good';
}

/** A scenario with a pinned note for each of the latest commands, so that they show on its timeline. */
export function withCommandsNoted(
  scenario: Scenario,
  commands: readonly { readonly atMs: number; readonly typed: string }[],
): Scenario {
  const notes = commands.map(({ atMs, typed }) => ({
    atMs,
    text: typed.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, LIMITS.noteCharacters),
  }));
  return withNotes(scenario, notes.slice(-LIMITS.notes));
}

/** The commands that take back the taints and cordons that a trainee has left. */
export function leftToUndo({ scenario: start }: Drill, scenario: Scenario): string[] {
  const run = judged(scenario);
  const use = commandsOf(run);
  const lines = scenario.actions.slice(start.actions.length).flatMap((action) => {
    const object = 'node' in action && run.history.nodes.get(action.node ?? '')?.at(-1)?.view.object;
    if (action.do === 'taint-out-of-service' && object && object.outOfService)
      return use.untaint(action.node);
    return (action.do === 'cordon' || action.do === 'drain') && object && object.cordoned
      ? use.admin('uncordon', action.node)
      : [];
  });
  return [...new Set(lines)];
}
