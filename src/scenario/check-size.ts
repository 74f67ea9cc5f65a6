import { ScenarioError, type FieldPath } from './error.ts';
import { LIMITS } from './limits.ts';
import type { Scenario } from './types.ts';

export function tooLarge(what: string): ScenarioError {
  const limit = `${LIMITS.scenarioBytes / 1e6} MB`;
  return new ScenarioError(`${what} is too large: the limit is ${limit} of scenario.`, {
    reason: 'too-large',
  });
}

export function checkTextSize(text: string, what: string): void {
  if (new TextEncoder().encode(text).length > LIMITS.scenarioBytes) throw tooLarge(what);
}

/** YAML aliases make a small text stand for a huge or endless document, so count before reading it. */
export function checkExpandedSize(document: unknown): void {
  const pending = [document];
  let size = 0;
  for (const value of pending) {
    if (typeof value === 'string') size += value.length;
    if (typeof value === 'object' && value !== null) {
      const children: unknown[] = Object.values(value);
      size += children.length;
      for (const child of children) pending.push(child);
    }
    if (size > LIMITS.scenarioBytes) throw tooLarge('The scenario');
  }
}

export function checkCounts({
  nodes,
  volumes,
  workloads,
  pods,
  actions,
  faults,
  edits,
  notes = [],
}: Scenario): void {
  const countOf = (verb: string) => actions.filter((action) => action.do === verb).length;
  checkCount(nodes.length + countOf('add-node'), LIMITS.nodes, 'nodes', ['nodes']);
  checkCount(workloads.length, LIMITS.pods, 'workloads', ['workloads']);
  checkCount(volumes.length + countOf('create-claim'), LIMITS.volumes, 'volumes', ['volumes']);
  checkCount(pods.length + countOf('create-pod'), LIMITS.pods, 'pods', ['pods']);
  checkCount(actions.length + faults.length + edits.length, LIMITS.steps, 'actions, faults and edits', []);
  checkCount(notes.length, LIMITS.notes, 'notes', ['notes']);
}

function checkCount(count: number, limit: number, what: string, path: FieldPath): void {
  if (count <= limit) return;
  const problem = `The scenario would have ${count} ${what} in all, and the limit is ${limit}.`;
  throw new ScenarioError(problem, { path, reason: 'too-large' });
}
