import { ScenarioError } from '../../scenario/error.ts';
import type { Scenario } from '../../scenario/types.ts';
import { useWorkbench } from './store.ts';
import { orRefusal, sameScenario } from '../../scenario/reread.ts';

type Change = (scenario: Scenario) => Scenario;

/** Changes the scenario on screen as one undo entry, or leaves it as it is and says why. */
export function attempt(change: Change, apply = useWorkbench.getState().edit): string | undefined {
  const { scenario } = useWorkbench.getState();
  const changed = orRefusal(() => change(scenario));
  if (changed instanceof ScenarioError) return changed.problem;
  if (!sameScenario(changed, scenario)) apply(changed);
  return undefined;
}

/** The same, for a control that has no room for a refusal beside it. True if there was none. */
export function attemptOrNotify(change: Change, apply?: (scenario: Scenario) => void): boolean {
  const problem = attempt(change, apply);
  if (problem) useWorkbench.getState().notify({ tone: 'error', text: `Nothing has changed. ${problem}` });
  return !problem;
}
