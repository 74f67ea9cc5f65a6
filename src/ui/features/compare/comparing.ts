import { compareRuns } from '../../../explain/compare/compare.ts';
import { analyseScenario } from '../../../judge/analyse.ts';
import { useWorkbench } from '../../state/store.ts';
import { endComparison, useCompare } from '../../state/compareStore.ts';
import { afterSwap, rivalScenario, type Rival } from '../../state/rival.ts';

export function compareWith(rival: Rival): void {
  const state = useWorkbench.getState();
  const scenario = rivalScenario(rival, state);
  if (!scenario) return endComparison();
  const known = useCompare.getState().pairing?.other;
  const other = known?.scenario === scenario ? known : analyseScenario(scenario);
  const pairing = { rival, other, ...compareRuns(state.analysis, other) };
  useCompare.setState(state.drag ? { pairing } : { pairing, steady: pairing });
}

/** Puts B on screen to be edited, as one undo entry, and keeps A as the run to compare with. */
export function swapRuns(): void {
  const { pairing } = useCompare.getState();
  if (!pairing) return;
  const { scenario, edit } = useWorkbench.getState();
  endComparison();
  edit(pairing.other.scenario);
  compareWith(afterSwap(pairing.rival, scenario, pairing.other.scenario));
}

useWorkbench.subscribe((now, before) => {
  const { pairing } = useCompare.getState();
  if (!pairing) return;
  if (now.opened !== before.opened) endComparison();
  else if (now.analysis !== before.analysis || now.past !== before.past || (before.drag && !now.drag))
    compareWith(pairing.rival);
});
