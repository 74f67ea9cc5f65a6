import { describeChangedVerdict, type SharedState } from '../../scenario/link.ts';
import { asWorkedOut } from './longRuns.ts';
import { showView } from './navigate.ts';
import { remark } from './remark.ts';
import { useWorkbench, type Workbench } from './store.ts';

export function sharedStateOf({ scenario, playheadMs, selection, analysis, view }: Workbench): SharedState {
  return { scenario, playheadMs, selection, verdict: analysis.verdict, view };
}

export function openSharedState({ scenario, playheadMs, selection, verdict, view }: SharedState): void {
  useWorkbench
    .getState()
    .open({ scenario: asWorkedOut(scenario), playheadMs: Math.max(0, playheadMs ?? 0), selection });
  showView(view ?? 'lanes');
  const { analysis } = useWorkbench.getState();
  const change = describeChangedVerdict(verdict, analysis.verdict);
  if (change) remark(change, 'warning');
}

export function describeFailure(what: string, error: unknown): string {
  return `Could not open ${what}. ${error instanceof Error ? error.message : String(error)}`;
}
