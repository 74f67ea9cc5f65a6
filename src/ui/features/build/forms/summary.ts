import type { Analysis } from '../../../../judge/types.ts';
import { faultClause } from '../../../../scenario/faults.ts';
import { formatTime, inWords } from '../../../../scenario/text.ts';
import { describeInterval } from '../../../timeline/marks/describeInterval.ts';
import type { Place } from '../../../state/changes/items.ts';
import { scriptIds } from '../../../state/changes/script-ids.ts';
import { windowInRun } from '../../../state/changes/windows.ts';
import { kindTitle } from './words.ts';

export interface Summary {
  readonly title: string;
  readonly detail: string;
  /** True for an action that does nothing in this run. */
  readonly idle?: boolean;
}

function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** An item in one line. Steps are told as they fall in the run. */
export function summaryOf(analysis: Analysis, { list, index }: Place): Summary | undefined {
  const { scenario } = analysis;
  switch (list) {
    case 'nodes': {
      const node = scenario.nodes[index];
      const limit = node?.attachLimit !== undefined && `limit ${node.attachLimit}`;
      return node && { title: node.name, detail: joined(node.hypervisor, node.zone, limit) };
    }
    case 'volumes': {
      const volume = scenario.volumes[index];
      return volume && { title: volume.name, detail: joined(`${volume.reclaimPolicy} policy`, volume.zone) };
    }
    case 'pods': {
      const pod = scenario.pods[index];
      return (
        pod && {
          title: pod.name,
          detail: joined(`on ${pod.node}`, inWords(pod.volumes) || 'no volume', pod.owner),
        }
      );
    }
    case 'actions':
      return actionSummary(analysis, index);
    case 'faults': {
      const fault = scenario.faults[index];
      const when = describeInterval(windowInRun(analysis, index));
      return fault && { title: kindTitle(fault.kind), detail: joined(when, faultClause(fault)) };
    }
  }
}

function actionSummary({ scenario, event, run }: Analysis, index: number): Summary | undefined {
  const action = scenario.actions[index];
  if (!action) return undefined;
  const happened = event(scriptIds(scenario).actions[index]?.[0] ?? '');
  return {
    title: kindTitle(action.do),
    detail: joined(
      `at ${formatTime(happened?.atMs ?? action.atMs)}`,
      'pod' in action && action.pod,
      'volume' in action && action.volume,
      'node' in action && action.node,
      'force' in action && action.force && 'forced',
    ),
    idle: happened && run.trace.events[happened.index]?.steps.length === 0,
  };
}
