import type { ActorLane } from '../../judge/types.ts';
import type { Speaker } from '../../model/log/meanings.ts';
import { shortNode } from '../words.ts';

export type Party = Speaker | 'user' | 'snapshots';

/** From top to bottom, as on the workbench. */
const PARTIES: Readonly<Record<Party, readonly [title: string, subtitle: string]>> = {
  user: ['Assumed', 'steps'],
  ec2: ['EC2', 'CloudTrail'],
  'unknown-caller': ['OpenStack', 'caller not named'],
  driver: ['Driver', 'EBS CSI controller'],
  attacher: ['Attacher', 'external-attacher'],
  controller: ['Controller', 'attach/detach'],
  'pv-controller': ['PV controller', 'deletes disks'],
  provisioner: ['Provisioner', 'makes, deletes disks'],
  resizer: ['Resizer', 'external-resizer'],
  drainer: ['Drain', 'kubectl or Karpenter'],
  'node-controller': ['Lifecycle', 'of nodes and pods'],
  scheduler: ['Scheduler', 'places pods'],
  kubelet: ['kubelet', 'node not named'],
  snapshots: ['Snapshots', 'time unknown'],
};

export function laneOf(party: Party, node: string | null): ActorLane {
  const [title, subtitle] = PARTIES[party];
  return party === 'kubelet' && node !== null
    ? { id: `${party}/${node}`, title, subtitle: shortNode(node) }
    : { id: party, title, subtitle };
}

/** The lane below it, for what the same party does in the model. */
export function simulatedLane({ id, title }: ActorLane): ActorLane {
  return { id: `${id}/ model`, title, subtitle: 'in the model' };
}

export function inLaneOrder(lanes: readonly ActorLane[]): ActorLane[] {
  const order = Object.keys(PARTIES);
  const rank = ({ id }: ActorLane) => order.indexOf(id.split('/')[0] ?? '');
  const distinct = [...new Map(lanes.map((lane) => [lane.id, lane])).values()];
  return distinct.sort((a, b) => rank(a) - rank(b) || (`${a.id}/` < `${b.id}/` ? -1 : 1));
}
