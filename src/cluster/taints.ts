import { indexOf } from '../judge/history/history.ts';
import type { RunRecord } from '../judge/history/run-record.ts';
import type { NodeObject } from '../model/api-server/node-object.ts';
import { GAP } from '../model/log/message.ts';
import { profileOf } from '../versions/profiles.ts';
import { isOlder } from '../versions/releases.ts';

export interface Taint {
  readonly key: string;
  readonly value: string;
  readonly effect: 'NoSchedule' | 'NoExecute';
}

const noSchedule = (key: string, value = ''): Taint => ({ key, value, effect: 'NoSchedule' });

/** The first release in which the lab saw the node controller turn a cordon or a condition into a taint. */
const MIRRORS_CONDITIONS = '1.20';

function taintsOn(object: NodeObject | null, { config, scenario }: RunRecord): Taint[] {
  if (!object) return [];
  const { ready, shuttingDown, cordoned, disrupted, agentNotReady, outOfService, impaired } = object;
  const mirrors = !isOlder(profileOf(scenario).versions.kubernetes, MIRRORS_CONDITIONS);
  const taints: (Taint | false)[] = [
    agentNotReady && { key: `${config.cloud.naming.driver}/agent-not-ready`, value: '', effect: 'NoExecute' },
    mirrors && cordoned && noSchedule('node.kubernetes.io/unschedulable'),
    mirrors && !ready && noSchedule(`node.kubernetes.io/${shuttingDown ? 'not-ready' : 'unreachable'}`),
    disrupted &&
      (config.on['karpenter-waits-for-va']
        ? noSchedule('karpenter.sh/disrupted')
        : noSchedule('karpenter.sh/disruption', 'disrupting')),
    outOfService && { key: 'node.kubernetes.io/out-of-service', value: GAP, effect: 'NoExecute' },
    impaired && noSchedule('NodeWithImpairedVolumes', GAP),
  ];
  return taints.filter((taint) => taint !== false);
}

/** A Node's taints just after an event, oldest first. The NoExecute taint of a NotReady node is left out. */
export function taintsOf(run: RunRecord, node: string, index: number): Taint[] {
  let taints: Taint[] = [];
  for (const change of run.history.nodes.get(node) ?? []) {
    if (indexOf(change) > index) break;
    const [older, now] = [taints, taintsOn(change.view.object, run)];
    const isIn = (list: readonly Taint[], { key }: Taint) => list.some((taint) => taint.key === key);
    taints = [...older.filter((taint) => isIn(now, taint)), ...now.filter((taint) => !isIn(older, taint))];
  }
  return taints;
}
