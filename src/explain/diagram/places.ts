import type { About } from '../../model/events.ts';
import { isInCloud } from '../../model/providers/vocabulary.ts';
import { recordOf } from '../../scenario/actions.ts';
import { FAULTS } from '../../scenario/faults.ts';
import type { Thing } from './types.ts';

const BOXES: Readonly<Record<string, Thing['kind']>> = {
  api: 'api',
  attacher: 'driver',
  driver: 'driver',
  provisioner: 'driver',
  apiServer: 'api',
  cloud: 'cloud',
  csi: 'driver',
  workloads: 'api',
  drains: 'api',
  kubectl: 'api',
  karpenter: 'api',
};

/**
 * The box in which a party's events occur. An action occurs at the component that it is sent to. A fault on every node
 * gives a node without a name.
 */
export function placeOf({
  actor,
  node,
  action,
  fault,
}: Pick<About, 'actor' | 'node' | 'action' | 'fault'>): Thing {
  if (fault ? FAULTS[fault.kind].strikes === 'cloud' : isInCloud(actor)) return { kind: 'cloud', name: '' };
  // kubectl and Karpenter have no box, so what they do shows at the node that they drain.
  if ((actor === 'kubectl' || actor === 'karpenter') && node !== undefined)
    return { kind: 'node', name: node };
  const target = action ? (recordOf(action).effect(action)[0].split('.')[0] ?? '') : actor;
  if (!fault && target !== 'kubelet' && target !== 'outages')
    return { kind: BOXES[target] ?? 'controller', name: '' };
  return {
    kind: 'node',
    name: node ?? fault?.node ?? (action && 'node' in action ? action.node : undefined) ?? '',
  };
}
