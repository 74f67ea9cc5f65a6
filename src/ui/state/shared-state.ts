import { describeChangedVerdict, type SharedState } from '../../scenario/link.ts';
import { remark } from './remark.ts';
import { useWorkbench, type Workbench } from './store.ts';

export function sharedStateOf({ scenario, playheadMs, selection, analysis }: Workbench): SharedState {
  return { scenario, playheadMs, selection, verdict: analysis.verdict };
}

export function openSharedState({ scenario, playheadMs, selection, verdict }: SharedState): void {
  useWorkbench.getState().open({ scenario, playheadMs: Math.max(0, playheadMs ?? 0), selection });
  const { analysis } = useWorkbench.getState();
  const change = describeChangedVerdict(verdict, analysis.verdict);
  if (change) remark(change, 'warning');
}

export function describeFailure(what: string, error: unknown): string {
  return `Could not open ${what}. ${error instanceof Error ? error.message : String(error)}`;
}
