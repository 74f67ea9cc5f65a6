import { create } from 'zustand';
import { compareRuns, type Comparison } from '../../analysis/compare/compare.ts';
import { analyseScenario } from '../../analysis/index.ts';
import type { Analysis } from '../../analysis/types.ts';
import { useWorkbench } from '../store.ts';
import { afterSwap, rivalScenario, type Rival } from './rival.ts';

export interface Pairing extends Comparison {
  readonly rival: Rival;
  /** Run B. Run A is the one on screen. */
  readonly other: Analysis;
}

interface Compare {
  readonly pairing: Pairing | null;
  /** The same, but during a drag as it was before it. */
  readonly steady: Pairing | null;
  readonly versionsOpen: boolean;
}

export const useCompare = create<Compare>()(() => ({ pairing: null, steady: null, versionsOpen: false }));

export function endComparison(): void {
  useCompare.setState({ pairing: null, steady: null });
}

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

export function toggleVersions(): void {
  useCompare.setState(({ versionsOpen }) => ({ versionsOpen: !versionsOpen }));
}

useWorkbench.subscribe((now, before) => {
  const { pairing } = useCompare.getState();
  if (!pairing) return;
  if (now.opened !== before.opened) endComparison();
  else if (now.analysis !== before.analysis || now.past !== before.past || (before.drag && !now.drag))
    compareWith(pairing.rival);
});
