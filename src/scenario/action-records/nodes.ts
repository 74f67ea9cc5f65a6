import type { Behavior } from '../../versions/behavior.ts';
import { name, nodeFields } from '../schema-values.ts';
import { action } from './record.ts';

function taintEffect({ on, evictsOnNoExecute }: Behavior): string {
  if (on['out-of-service-taint'])
    return 'That evicts its pods even if it is Ready, and lets their volumes be detached without waiting for the unmount.';
  return evictsOnNoExecute
    ? 'This version knows it only as a NoExecute taint, which evicts its pods and keeps new ones away.'
    : 'In this version that only keeps new pods away.';
}

export const NODE_ACTIONS = {
  'stop-kubelet': action({
    menu: ['Nodes', 'Stop kubelet'],
    fields: { node: name },
    effect: ({ node }) => ['kubelet.host', [node], { type: 'STOP_KUBELET' }],
    words: ({ node }) => [
      `stop kubelet on ${node}`,
      `You stop the kubelet on ${node}. Containers keep running, volumes stay mounted, and volumesInUse freezes.`,
    ],
  }),
  'start-kubelet': action({
    menu: ['Nodes', 'Start kubelet'],
    fields: { node: name },
    effect: ({ node }) => ['kubelet.host', [node], { type: 'START_KUBELET' }],
    words: ({ node }) => [
      `start kubelet on ${node}`,
      `You start the kubelet on ${node}. It remembers nothing of the last one.`,
    ],
  }),
  'stop-instance': action({
    menu: ['Nodes', 'Stop instance'],
    fields: { node: name },
    effect: ({ node }) => ['cloud', [], { type: 'STOP', node }],
    words: ({ node }) => [`stop ${node}`, `You stop the instance of ${node}. Its volumes stay attached.`],
  }),
  'start-instance': action({
    menu: ['Nodes', 'Start instance'],
    fields: { node: name },
    effect: ({ node }) => ['cloud', [], { type: 'START', node }],
    words: ({ node }) => [`start ${node}`, `You start the instance of ${node}.`],
  }),
  'reboot-instance': action({
    menu: ['Nodes', 'Reboot instance'],
    fields: { node: name },
    effect: ({ node }) => ['cloud', [], { type: 'REBOOT', node }],
    words: ({ node }) => [
      `reboot ${node}`,
      `You reboot ${node}, which ends its mounts and makes it let go of its devices.`,
    ],
  }),
  'terminate-instance': action({
    menu: ['Nodes', 'Terminate instance'],
    fields: { node: name },
    effect: ({ node }) => ['cloud', [], { type: 'TERMINATE', node }],
    words: ({ node }, { behavior }) => [
      `terminate ${node}`,
      `You terminate the instance of ${node}. ${behavior.cloud.compute} frees its volumes when that is done.`,
    ],
  }),
  'add-node': action({
    menu: ['Nodes', 'Join a new node'],
    fields: { node: name, ...nodeFields },
    effect: ({ node }) => ['cloud', [], { type: 'LAUNCH', node }],
    words: ({ node }) => [`add ${node}`, `A new node, ${node}, joins the cluster.`],
  }),
  'delete-node': action({
    menu: ['Nodes', 'Delete Node object'],
    fields: { node: name },
    effect: ({ node }) => ['apiServer.nodeObject', [node], { type: 'DELETE' }],
    words: ({ node }) => [
      `delete Node ${node}`,
      `You delete the Node object of ${node}. The instance is not affected.`,
    ],
    intervention: ({ node }) => `the Node ${node} is deleted`,
  }),
  'taint-out-of-service': action({
    menu: ['Nodes', 'Taint as out of service'],
    fields: { node: name },
    effect: ({ node }) => ['apiServer.nodeObject', [node], { type: 'TAINT', taints: { outOfService: true } }],
    words: ({ node }, { behavior }) => [
      `taint ${node}`,
      `You mark ${node} as out of service. ${taintEffect(behavior)}`,
    ],
    intervention: ({ node }) => `${node} is tainted out of service`,
  }),
  'remove-taint': action({
    menu: ['Nodes', 'Remove taints'],
    fields: { node: name },
    effect: ({ node }) => [
      'apiServer.nodeObject',
      [node],
      { type: 'TAINT', taints: { outOfService: false, impaired: false, agentNotReady: false } },
    ],
    words: ({ node }) => [`untaint ${node}`, `You remove the taints from ${node}.`],
    intervention: ({ node }) => `the taint is removed from ${node}`,
  }),
  'add-interface': action({
    menu: ['Nodes', 'Add a network interface', 'Nitro only'],
    fields: { node: name },
    effect: ({ node }) => ['cloud', [], { type: 'ADD_INTERFACE', node }],
    words: ({ node }) => [
      `add ENI to ${node}`,
      `${node} gets another network interface, which takes one of the slots that it shares with volumes.`,
    ],
    intervention: ({ node }) => `${node} gets a network interface`,
  }),
  'remove-interface': action({
    menu: ['Nodes', 'Remove a network interface', 'Nitro only'],
    fields: { node: name },
    effect: ({ node }) => ['cloud', [], { type: 'REMOVE_INTERFACE', node }],
    words: ({ node }) => [
      `remove ENI from ${node}`,
      `${node} gives up a network interface, which frees a slot.`,
    ],
  }),
};
