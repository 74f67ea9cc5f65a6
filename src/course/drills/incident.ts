import { NAMESPACE } from '../../cluster/identities.ts';
import { isReady, podViews } from '../../cluster/objects/pods.ts';
import { answer, type Answer } from '../../cluster/terminal/interpret.ts';
import type { Session } from '../../cluster/terminal/shell.ts';
import { rememberPer } from '../../engine/remember.ts';
import { planAt, type RemedyPlan } from '../../explain/remedies/plan.ts';
import { endOf, isPodWait } from '../../explain/remedies/wait.ts';
import { positionAfter } from '../../judge/history/position.ts';
import { judge } from '../../judge/judge.ts';
import { ScenarioError } from '../../scenario/error.ts';
import { formatTime } from '../../scenario/text.ts';
import type { Scenario } from '../../scenario/types.ts';
import type { Drill } from './types.ts';

/** What each answer costs, so that looking is not free, and reading and thinking are. */
export const LOOK_MS = 5000;

export interface Incident {
  /** The wait that the trainee is paged for, in the run in which nothing is done. */
  readonly plan: RemedyPlan;
  readonly start: Session;
  readonly alert: string;
}

export const judged = rememberPer((scenario: Scenario) => judge(scenario));

/** It says only what monitoring could know. */
function alertOf({ wait }: RemedyPlan, start: Session): string {
  const { kind, pod, node, volume, workload } = wait;
  if (isPodWait(wait)) {
    const users = podViews(start).filter(
      (each) => each.phase !== 'gone' && (volume === null ? each.pod === pod : each.volumes.includes(volume)),
    );
    const unready = users.findLast((each) => !isReady(each, start));
    return unready
      ? `Pod ${NAMESPACE}/${unready.pod} is not ready.`
      : `The service of ${pod} does not answer.`;
  }
  if (kind === 'drain-stalled') return `The drain of ${node} has not finished.`;
  if (kind === 'rollout-stalled') return `The rollout of ${workload} has not finished.`;
  if (kind === 'pod-not-removed') return `Pod ${NAMESPACE}/${pod} is still Terminating.`;
  return `An audit finds something wrong with the volume of the claim ${volume}.`;
}

/** Throws a `ScenarioError` if there is nothing to be paged for. */
export const incidentOf = rememberPer(({ scenario, pagedMs }: Drill): Incident => {
  const run = judged(scenario);
  if (run.trace.ending !== 'settled')
    throw new ScenarioError('This run does not settle, so a drill of it could not be judged.');
  const plan = planAt(run, pagedMs);
  if (!plan)
    throw new ScenarioError(`Nothing waits at ${formatTime(pagedMs)}, so there is nothing to be paged for.`);
  const start = { run, ...positionAfter(run, pagedMs), host: null };
  return { plan, start, alert: alertOf(plan, start) };
});

/** Whether the wait is over by the time of a session, in that session's run. */
export function isResolved(drill: Drill, { run, atMs }: Session): boolean {
  const { wait } = incidentOf(drill).plan;
  return endOf(wait, judged(run.scenario), drill.pagedMs) <= atMs;
}

export function later(session: Session, ms: number): Session {
  return { ...session, ...positionAfter(session.run, session.atMs + ms) };
}

/** The terminal's answer, after which time has passed if a tool had anything to say. */
export function answerOnCall(session: Session, text: string): Answer {
  const given = answer(session, text);
  const costs = given.lines.some(({ from }) => from !== 'volrace');
  return costs ? { ...given, session: later(given.session, LOOK_MS) } : given;
}
