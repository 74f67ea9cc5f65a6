import * as v from 'valibot';
import type { Behavior } from '../versions/behavior.ts';
import { DEFAULTS, name, nodeFields, podFields } from './schema-values.ts';

/** What the run showed when the action occurred. */
export interface Outcome {
  readonly behavior: Behavior;
  /** Where the pod that it names is bound. */
  readonly podNode: string | null;
  readonly podIsGone: boolean;
  readonly asowWasRestored: boolean;
}

type Given<Fields extends v.ObjectEntries> = Readonly<v.InferOutput<v.ObjectSchema<Fields, undefined>>>;

export interface ActionRecord<Fields extends v.ObjectEntries, Effect> {
  /** Its place and its words in the menu. */
  readonly menu: readonly [
    group: 'Pods' | 'Volumes' | 'Control plane' | 'Nodes',
    title: string,
    detail?: string,
  ];
  readonly fields: Fields;
  /** An address of the model, its names and the message to it. `model/script/script.ts` holds these to the machines' types. */
  readonly effect: (action: Given<Fields>) => Effect;
  readonly words: (action: Given<Fields>, outcome: Outcome) => readonly [label: string, sentence: string];
  /** A clause for the summary, if no ordinary rollout has such an action and no outage names it. */
  readonly intervention?: (action: Given<Fields>) => string | false;
}

function action<Fields extends v.ObjectEntries, const Effect>(record: ActionRecord<Fields, Effect>) {
  return record;
}

function taintEffect({ on, evictsOnNoExecute }: Behavior): string {
  if (on['out-of-service-taint'])
    return 'That evicts its pods even if it is Ready, and lets their volumes be detached without waiting for the unmount.';
  return evictsOnNoExecute
    ? 'This version knows it only as a NoExecute taint, which evicts its pods and keeps new ones away.'
    : 'In this version that only keeps new pods away.';
}

const force = v.optional(v.boolean(), DEFAULTS.force);
const CSI_ONLY = 'CSI only';

/** Everything that a scenario can do, in the order of the menu. */
export const ACTIONS = {
  'create-pod': action({
    menu: ['Pods', 'Create pod'],
    fields: { pod: name, node: v.optional(name), ...podFields },
    effect: ({ pod, volumes, owner = null, node: pinnedTo = null }) => [
      'apiServer.pod',
      [pod],
      { type: 'CREATE', template: { volumes, owner, pinnedTo, movingFrom: null, replacements: 0 } },
    ],
    words: ({ pod }, { podNode }) => [
      `create ${pod}`,
      `You create the pod ${pod}${podNode ? ` on ${podNode}` : ''}. It cannot start until its volumes are attached and mounted.`,
    ],
  }),
  'delete-pod': action({
    menu: ['Pods', 'Delete pod'],
    fields: { pod: name, force },
    effect: ({ pod, force }) => ['apiServer.pod', [pod], { type: 'DELETE', uid: null, force }],
    words: ({ pod }, { podIsGone }) =>
      podIsGone
        ? [
            `force-delete ${pod}`,
            `You remove the Pod object of ${pod} at once, without waiting for its kubelet.`,
          ]
        : [
            `delete ${pod}`,
            `You delete the pod ${pod}. The object stays until its kubelet has stopped the containers.`,
          ],
    intervention: ({ pod, force }) => force && `${pod} is force-deleted`,
  }),
  'delete-claim': action({
    menu: ['Volumes', 'Delete claim'],
    fields: { volume: name },
    effect: ({ volume }) => ['apiServer.claim', [volume], { type: 'DELETE_CLAIM' }],
    words: ({ volume }) => [
      `delete claim ${volume}`,
      `You delete the claim on ${volume}. Once it is gone, the PV controller applies the reclaim policy.`,
    ],
  }),
  'delete-pv': action({
    menu: ['Volumes', 'Delete PV'],
    fields: { volume: name },
    effect: ({ volume }) => ['apiServer.claim', [volume], { type: 'DELETE_PV' }],
    words: ({ volume }) => [
      `delete PV ${volume}`,
      `You delete the PersistentVolume object of ${volume}. That does not delete the disk.`,
    ],
    intervention: ({ volume }) => `the PV of ${volume} is deleted`,
  }),
  'aws-attach': action({
    menu: ['Volumes', 'Attach by hand', 'in AWS'],
    fields: { volume: name, node: name },
    effect: ({ volume, node }) => ['cloud', [], { type: 'ATTACH', volume, node }],
    words: ({ volume }) => [
      `attach ${volume} by hand`,
      `You attach ${volume} in AWS, behind Kubernetes' back.`,
    ],
    intervention: ({ volume }) => `volume ${volume} is attached by hand`,
  }),
  'aws-detach': action({
    menu: ['Volumes', 'Detach by hand', 'in AWS'],
    fields: { volume: name, force },
    effect: ({ volume, force }) => ['cloud', [], { type: 'DETACH', volume, force }],
    words: ({ volume }) => [
      `detach ${volume} by hand`,
      `You detach ${volume} in AWS, behind Kubernetes' back.`,
    ],
    intervention: ({ volume, force }) => `volume ${volume} is ${force ? 'force-' : ''}detached by hand`,
  }),
  'delete-volume-attachment': action({
    menu: ['Volumes', 'Delete VolumeAttachment', CSI_ONLY],
    fields: { volume: name, node: name },
    effect: ({ volume, node }) => ['apiServer.volumeAttachment', [volume, node], { type: 'DELETE' }],
    words: ({ volume }) => [
      `delete VA of ${volume}`,
      `You delete the VolumeAttachment of ${volume}. The attacher detaches it, whatever the controller believes.`,
    ],
    intervention: ({ volume }) => `the VolumeAttachment of ${volume} is deleted`,
  }),
  'stop-controller': action({
    menu: ['Control plane', 'Stop controller'],
    fields: {},
    effect: () => ['controllerManager.process', [], { type: 'STOP' }],
    words: () => [
      'stop controller',
      'You stop kube-controller-manager. Its actual state of world is only in memory, and is lost.',
    ],
  }),
  'start-controller': action({
    menu: ['Control plane', 'Start controller'],
    fields: {},
    effect: () => ['controllerManager.process', [], { type: 'START' }],
    words: (_, { asowWasRestored }) => {
      const memory = asowWasRestored
        ? 'relearns attachments from node status'
        : 'starts with an empty actual state of world';
      return [
        'start controller',
        `You start kube-controller-manager. It lists the pods that exist now, and ${memory}.`,
      ];
    },
  }),
  'restart-attacher': action({
    menu: ['Control plane', 'Restart attacher', CSI_ONLY],
    fields: {},
    effect: () => ['csi.sidecars', [], { type: 'RESTART_ATTACHER' }],
    words: () => [
      'restart attacher',
      'You restart the external-attacher. Its calls in flight and its failure counts are lost.',
    ],
  }),
  'restart-driver': action({
    menu: ['Control plane', 'Restart driver', CSI_ONLY],
    fields: {},
    effect: () => ['csi.sidecars', [], { type: 'RESTART_DRIVER' }],
    words: (_, { behavior }) => [
      'restart driver',
      `You restart the driver's controller. Its calls in flight and its reserved device names are lost. ${behavior.csi?.attacherExitsWithDriver ? 'The attacher and the provisioner exit with it, and lose their' : 'The provisioner exits with it, and loses its'} failure counts.`,
    ],
    intervention: () => 'the driver restarts',
  }),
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
    words: ({ node }) => [
      `terminate ${node}`,
      `You terminate the instance of ${node}. EC2 frees its volumes when that is done.`,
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
      { type: 'TAINT', taints: { outOfService: false, impaired: false } },
    ],
    words: ({ node }) => [`untaint ${node}`, `You remove the taints from ${node}.`],
    intervention: ({ node }) => `the taint is removed from ${node}`,
  }),
};

export type Verb = keyof typeof ACTIONS;
export type Command = {
  [Name in Verb]: { readonly do: Name } & Given<(typeof ACTIONS)[Name]['fields']>;
}[Verb];
export type ActionEffect = ReturnType<(typeof ACTIONS)[Verb]['effect']>;

/** The record of a command's verb. It must be given that same command, which the compiler cannot check. */
export function recordOf(command: Command) {
  return ACTIONS[command.do] as unknown as ActionRecord<Record<never, never>, ActionEffect>;
}
