import { ScenarioError } from '../../scenario/error.ts';
import type { Scenario } from '../../scenario/types.ts';
import { whenWorkedOut } from './longRuns.ts';
import { useWorkbench } from './store.ts';
import { orRefusal, sameScenario } from './changes/reread.ts';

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

/**
 * An `apply` for a change of versions, switches or timings. No step is remembered for the new ones, so a long run takes
 * seconds, and is worked out behind a progress bar. Any change that is made meanwhile wins.
 */
export function editOnceWorkedOut(changed: Scenario): void {
  const { scenario, edit } = useWorkbench.getState();
  whenWorkedOut(changed, () => useWorkbench.getState().scenario === scenario && edit(changed));
}
