import type { Analysis } from '../../../../judge/types.ts';
import { faultClause } from '../../../../scenario/faults.ts';
import { formatTime, inWords } from '../../../../scenario/text.ts';
import type { Action } from '../../../../scenario/types.ts';
import { describeInterval } from '../../../timeline/marks/describeInterval.ts';
import type { ListName } from '../../../state/changes/items.ts';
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

/** Each item of a list in one line. Actions and faults have the times at which they fall in the run. */
export function summariesOf(analysis: Analysis, list: ListName): Summary[] {
  const { scenario } = analysis;
  switch (list) {
    case 'nodes':
      return scenario.nodes.map(({ name, hypervisor, zone, attachLimit }) => ({
        title: name,
        detail: joined(hypervisor, zone, attachLimit !== undefined && `limit ${attachLimit}`),
      }));
    case 'volumes':
      return scenario.volumes.map(({ name, reclaimPolicy, zone }) => ({
        title: name,
        detail: joined(`${reclaimPolicy} policy`, zone),
      }));
    case 'pods':
      return scenario.pods.map(({ name, node, volumes, owner }) => ({
        title: name,
        detail: joined(`on ${node}`, inWords(volumes) || 'no volume', owner),
      }));
    case 'actions': {
      const ids = scriptIds(scenario).actions;
      return scenario.actions.map((action, index) => actionSummary(analysis, action, ids[index]?.[0] ?? ''));
    }
    case 'faults':
      return scenario.faults.map((fault, index) => ({
        title: kindTitle(fault.kind),
        detail: joined(describeInterval(windowInRun(analysis, index)), faultClause(fault)),
      }));
  }
}

function actionSummary({ event, run }: Analysis, action: Action, eventId: string): Summary {
  const happened = event(eventId);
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
