import type { Analysis } from '../../../../judge/types.ts';
import { faultClause } from '../../../../scenario/faults.ts';
import { DEFAULTS } from '../../../../scenario/schema-values.ts';
import { formatSpan, formatTime, inWords } from '../../../../scenario/text.ts';
import type { Action, NodeSpec, PodSpec } from '../../../../scenario/types.ts';
import type { CloudTraits } from '../../../../versions/clouds.ts';
import { describeInterval } from '../../../timeline/marks/describeInterval.ts';
import type { ListName } from '../../../state/changes/items.ts';
import { scriptIds } from '../../../../model/carry/script-ids.ts';
import { windowInRun } from '../../../state/changes/windows.ts';
import { membersOf } from '../../../state/changes/workloads.ts';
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

function nodeDetail(node: NodeSpec, { lacks }: CloudTraits): string {
  return joined(
    !lacks.includes('hypervisor') && node.hypervisor,
    node.zone,
    node.attachLimit !== undefined && `limit ${node.attachLimit}`,
    node.advertisedLimit !== undefined && `advertises ${node.advertisedLimit}`,
    node.overLimit === 'hangs' && 'hangs over its limit',
    node.mountedDetach !== DEFAULTS.mountedDetach && node.mountedDetach,
    node.startupTaint && 'start-up taint',
    node.gracefulShutdown && 'graceful shutdown',
  );
}

function podDetail({ node, volumes, owner, workload, gracePeriodMs, stopTakesMs }: PodSpec): string {
  return joined(
    `on ${node}`,
    inWords(volumes) || 'no volume',
    workload === undefined ? owner : `${owner} ${workload}`,
    gracePeriodMs !== undefined && `grace ${formatSpan(gracePeriodMs)}`,
    stopTakesMs !== undefined && `stops in ${formatSpan(stopTakesMs)}`,
  );
}

/** Each item of a list in one line. Actions and faults have the times at which they fall in the run. */
export function summariesOf(analysis: Analysis, list: ListName): Summary[] {
  const { scenario } = analysis;
  switch (list) {
    case 'nodes':
      return scenario.nodes.map((node) => ({
        title: node.name,
        detail: nodeDetail(node, analysis.run.config.cloud),
      }));
    case 'volumes':
      return scenario.volumes.map(({ name, reclaimPolicy, zone, migrated }) => ({
        title: name,
        detail: joined(`${reclaimPolicy} policy`, zone, migrated && 'migrated'),
      }));
    case 'workloads':
      return scenario.workloads.map(({ name, strategy, disruptionBudget }) => {
        const pods = membersOf(scenario, name);
        return {
          title: name,
          detail: joined(
            inWords([...new Set(pods.map((pod) => pod.name))]) || 'no pod yet: choose it in a pod’s form',
            pods[0]?.owner === 'deployment' && strategy,
            disruptionBudget !== undefined && `budget ${disruptionBudget}`,
          ),
        };
      });
    case 'pods':
      return scenario.pods.map((pod) => ({ title: pod.name, detail: podDetail(pod) }));
    case 'actions': {
      const ids = scriptIds(scenario).actions;
      return scenario.actions.map((action, index) => actionSummary(analysis, action, ids[index]?.[0] ?? ''));
    }
    case 'faults':
      return scenario.faults.map((fault, index) => ({
        title: kindTitle(fault.kind),
        detail: joined(
          describeInterval(windowInRun(analysis, index)),
          faultClause(fault, analysis.run.config.cloud),
        ),
      }));
  }
}

function actionSummary({ event, run }: Analysis, action: Action, eventId: string): Summary {
  const happened = event(eventId);
  return {
    title: kindTitle(action.do),
    detail: joined(
      `at ${formatTime(happened?.atMs ?? action.atMs)}`,
      'object' in action && action.object,
      'pod' in action && action.pod,
      action.do === 'rollout' && action.workload,
      'volume' in action && action.volume,
      'node' in action && action.node,
      action.do === 'create-claim' && joined(action.bindingMode, action.zone),
      'force' in action && action.force && 'forced',
    ),
    idle: happened && run.trace.events[happened.index]?.steps.length === 0,
  };
}
