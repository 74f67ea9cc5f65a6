import { ScenarioError } from '../../scenario/error.ts';
import type { Scenario } from '../../scenario/types.ts';
import { useWorkbench } from '../store.ts';
import { orRefusal, sameScenario } from './changes/reread.ts';

/** Changes the scenario on screen as one undo entry, or leaves it as it is and says why. */
export function attempt(change: (scenario: Scenario) => Scenario): string | undefined {
  const { scenario, edit } = useWorkbench.getState();
  const changed = orRefusal(() => change(scenario));
  if (changed instanceof ScenarioError) return changed.problem;
  if (!sameScenario(changed, scenario)) edit(changed);
  return undefined;
}
