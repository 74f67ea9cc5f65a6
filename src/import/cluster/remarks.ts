import { inWords } from '../../scenario/text.ts';

/** The length that is assumed for a step which the input shows unfinished. */
export const SLOW_MINUTES = 30;

// `%` stands for one name or many, so no verb has to agree with it.

/** How the cluster came to its state. The objects show only where it has ended. */
const HISTORY = {
  'kubelet-stopped': 'Only the kubelet has stopped on %. The machine may be off instead.',
  'instance-stopped': 'The instance is stopped for %.',
  'node-gone': 'The instance is gone for %, which the Nodes of the input do not include.',
  'node-deleted': 'Someone deleted the Node of %.',
  deleted: 'Someone deleted the Terminating pods on %.',
  'force-deleted': 'Someone force-deleted the pods that were on %.',
  'pod-before': 'An earlier pod, now gone, used %.',
  'by-hand': 'An action makes %, in place of the owner.',
  'slow-stop': 'The containers of % take their whole grace period to exit.',
  'unmount-fails': 'The unmount of % fails. The kubelet’s log would tell why.',
  'controller-stopped': 'The controller manager is down, since nothing detaches %.',
  'attacher-stopped': 'The attacher is down, since nothing answers the VolumeAttachment of %.',
  'attachment-deleted': 'Someone deleted the VolumeAttachment of %.',
  'attached-by-hand': 'Someone attached % to another node of the cluster, behind Kubernetes’ back.',
  'error-lasts': 'EC2 goes on denying the calls for %.',
  throttled: 'EC2 goes on throttling every call for %. The run’s VolumeAttachment shows that as a timeout.',
  unreachable: 'No call for % ever reaches EC2. The run’s VolumeAttachment shows that as a timeout.',
  'device-held': 'The node keeps the device of % open, so that EC2 cannot finish the detach.',
  'slow-attach': `EC2 takes ${SLOW_MINUTES} min to attach %.`,
  'slow-detach': `EC2 takes ${SLOW_MINUTES} min to detach %.`,
  'slow-mount': `It takes ${SLOW_MINUTES} min to mount %. The pod’s Events would tell why.`,
  'create-denied': 'EC2 refuses to create %. The claim’s Events would tell the real reason.',
  'delete-denied': 'EC2 refuses to delete %. The PV’s Events would tell the real reason.',
  'attachments-unchecked': 'The input has no VolumeAttachment of %, so those of the run are not compared.',
} as const;

const SETTINGS = {
  'nodes-made-up': 'The input has no Nodes, so there are these, on Nitro and with the usual attach limit: %.',
  'node-unseen': 'The input has no Node for %, so it is taken for Ready.',
  'zone-unknown': 'No zone is given for %, so one shared zone stands in.',
  'type-unknown': 'No instance type is given for %, so Nitro stands in.',
  'limit-unknown': 'No attach limit is given for %, so the usual one stands in.',
  'node-reserved': 'Every pod tolerates the taints of %.',
  'ebs-assumed': 'No PV or StorageClass is given for %, so EBS with the reclaim policy Delete stands in.',
  'policy-unknown': 'No reclaim policy is given for %, so Delete stands in.',
  paired: 'The only VolumeAttachments of the input are those of its only claim, %.',
  'attachment-unseen': 'The input lacks the VolumeAttachment of %, so it is taken for attached.',
  ephemeral: 'An ephemeral volume outlives its pod: %.',
  'pod-placed': 'No node is given for %, so the pods are dealt out over the nodes.',
  'pod-made-up': 'The input shows no pod for %, so a StatefulSet’s pod stands in.',
  'shares-node': 'Pods that share a volume are on one node: %.',
  'strategy-unknown': 'No Deployment is given for %, so the strategy RollingUpdate stands in.',
  'own-pace': 'The default pace of a rollout and order of pods stand in for those of %.',
  'other-owner': 'An owner that is neither a Deployment nor a StatefulSet replaces its pods as those do: %.',
  'unready-pod': 'Pods that run but are not Ready stay so, and use up the budget of %.',
  'shared-budget': 'The budget of % also covers other pods, which take none of it.',
  'two-budgets':
    'Several budgets select %. Kubernetes then refuses every eviction, so a budget of 0 stands in.',
} as const;

const LEFT_OUT = {
  'trouble-cut': 'More troubled volumes than a scenario can hold: %.',
  'workload-cut': 'Some pods of %, which are taken to stay healthy.',
  'many-replicas': 'Replicas beyond what a scenario can hold, of %.',
  'not-ebs': 'Volumes that are not on EBS: %.',
  'shared-volume': 'Claims for many nodes at once, which are taken not to be on EBS: %.',
  'daemon-pod': 'Pods of DaemonSets, which a drain leaves alone, and their volumes: %.',
  'pod-homeless': 'Pods for which no node has a free slot in the right zone: %.',
  'node-apart': 'Nodes that hold no volume, and are tainted or lack the EBS driver: %.',
  'bare-budget': 'The budget of pods that have no owner: %.',
} as const;

export type Remark = keyof typeof HISTORY | keyof typeof SETTINGS | keyof typeof LEFT_OUT;

/** Collects what is assumed and what is left out, and tells each in one sentence with the real names. */
export class Remarks {
  readonly #names = new Map<string, Set<string>>();

  add(remark: Remark, name: string): void {
    this.#names.set(remark, (this.#names.get(remark) ?? new Set<string>()).add(name));
  }

  #sentences(wordings: Readonly<Record<string, string>>): string[] {
    return Object.entries(wordings).flatMap(([remark, wording]) => {
      const names = this.#names.get(remark);
      return names ? wording.split('%').join(inWords([...names])) : [];
    });
  }

  history(): string[] {
    return this.#sentences(HISTORY);
  }

  settings(): string[] {
    return this.#sentences(SETTINGS);
  }

  leftOut(): string[] {
    return this.#sentences(LEFT_OUT);
  }
}
