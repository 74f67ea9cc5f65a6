import type { RunRecord } from '../judge/history/run-record.ts';
import { toController } from '../model/attach-detach/addresses.ts';
import type { Decision } from '../model/attach-detach/decision.ts';
import { viewAt } from './charts/actor-history.ts';

/** What the attach/detach reconciler makes of a volume on a node just after the event `index`. */
export function decisionAt(
  { trace }: RunRecord,
  volume: string,
  node: string,
  index: number,
): Decision | undefined {
  const view = viewAt(trace, toController.reconciler(volume), index);
  return view?.of === 'reconciler' ? view.decisions.find((decision) => decision.node === node) : undefined;
}
