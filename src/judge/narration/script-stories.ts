import type { Config } from '../../model/config.ts';
import type { About } from '../../model/events.ts';
import { changesOf, noteOf, type TraceEvent } from '../../model/trace.ts';
import { formatSpan } from '../../scenario/text.ts';
import type { FaultWindow } from '../../scenario/types.ts';
import type { RunRecord } from '../history/run-record.ts';
import { major, minor, reasonFor, type Story } from './story.ts';

function taintEffect({ on, evictsOnNoExecute }: Config): string {
  if (on['out-of-service-taint'])
    return 'That evicts its pods even if it is Ready, and lets their volumes be detached without waiting for the unmount.';
  return evictsOnNoExecute
    ? 'This version knows it only as a NoExecute taint, which evicts its pods and keeps new ones away.'
    : 'In this version that only keeps new pods away.';
}

function actionWords(
  event: TraceEvent,
  { kind, pod, volume, node }: About & { actor: 'user' },
  config: Config,
): [string, string] {
  switch (kind) {
    case 'create-pod': {
      const placed = changesOf(event, 'pod').at(-1)?.after.node;
      return [
        `create ${pod}`,
        `You create the pod ${pod}${placed ? ` on ${placed}` : ''}. It cannot start until its volumes are attached and mounted.`,
      ];
    }
    case 'delete-pod':
      return changesOf(event, 'pod').at(-1)?.after.phase === 'gone'
        ? [
            `force-delete ${pod}`,
            `You remove the Pod object of ${pod} at once, without waiting for its kubelet.`,
          ]
        : [
            `delete ${pod}`,
            `You delete the pod ${pod}. The object stays until its kubelet has stopped the containers.`,
          ];
    case 'delete-claim':
      return [
        `delete claim ${volume}`,
        `You delete the claim on ${volume}. Once it is gone, the PV controller applies the reclaim policy.`,
      ];
    case 'delete-pv':
      return [
        `delete PV ${volume}`,
        `You delete the PersistentVolume object of ${volume}. That does not delete the disk.`,
      ];
    case 'aws-attach':
      return [`attach ${volume} by hand`, `You attach ${volume} in AWS, behind Kubernetes' back.`];
    case 'aws-detach':
      return [`detach ${volume} by hand`, `You detach ${volume} in AWS, behind Kubernetes' back.`];
    case 'stop-kubelet':
      return [
        `stop kubelet on ${node}`,
        `You stop the kubelet on ${node}. Containers keep running, volumes stay mounted, and volumesInUse freezes.`,
      ];
    case 'start-kubelet':
      return [
        `start kubelet on ${node}`,
        `You start the kubelet on ${node}. It remembers nothing of the last one.`,
      ];
    case 'stop-instance':
      return [`stop ${node}`, `You stop the instance of ${node}. Its volumes stay attached.`];
    case 'start-instance':
      return [`start ${node}`, `You start the instance of ${node}.`];
    case 'reboot-instance':
      return [
        `reboot ${node}`,
        `You reboot ${node}, which ends its mounts and makes it let go of its devices.`,
      ];
    case 'terminate-instance':
      return [
        `terminate ${node}`,
        `You terminate the instance of ${node}. EC2 frees its volumes when that is done.`,
      ];
    case 'add-node':
      return [`add ${node}`, `A new node, ${node}, joins the cluster.`];
    case 'delete-node':
      return [`delete Node ${node}`, `You delete the Node object of ${node}. The instance is not affected.`];
    case 'taint-out-of-service':
      return [`taint ${node}`, `You mark ${node} as out of service. ${taintEffect(config)}`];
    case 'remove-taint':
      return [`untaint ${node}`, `You remove the taints from ${node}.`];
    case 'delete-volume-attachment':
      return [
        `delete VA of ${volume}`,
        `You delete the VolumeAttachment of ${volume}. The attacher detaches it, whatever the controller believes.`,
      ];
    case 'restart-attacher':
      return [
        'restart attacher',
        'You restart the external-attacher. Its calls in flight and its failure counts are lost.',
      ];
    case 'restart-driver':
      return [
        'restart driver',
        `You restart the driver's controller. Its calls in flight and its reserved device names are lost. ${config.csi?.attacherExitsWithDriver ? 'The attacher and the provisioner exit with it, and lose their' : 'The provisioner exits with it, and loses its'} failure counts.`,
      ];
    case 'stop-controller':
      return [
        'stop controller',
        'You stop kube-controller-manager. Its actual state of world is only in memory, and is lost.',
      ];
    case 'start-controller': {
      const memory = noteOf(event, 'asow-restored')
        ? 'relearns attachments from node status'
        : 'starts with an empty actual state of world';
      return [
        'start controller',
        `You start kube-controller-manager. It lists the pods that exist now, and ${memory}.`,
      ];
    }
  }
}

export function actionStory(event: TraceEvent, about: About & { actor: 'user' }, config: Config): Story {
  const [label, sentence] = actionWords(event, about, config);
  const error = noteOf(event, 'ec2-served')?.answer.error;
  if (error)
    return major(
      `${label}: ${error}`,
      () => `${sentence} EC2 refuses, because ${reasonFor(error)}.`,
      'failure',
    );
  if (event.steps.length > 0) return major(label, () => sentence);
  return major(
    `${label} (no effect)`,
    () =>
      'This does nothing, because its subject is gone, not there yet, not part of this version, or already in that state.',
  );
}

function faultEffect(fault: FaultWindow): string {
  switch (fault.kind) {
    case 'throttle':
      return `EC2 throttles ${fault.call ?? 'every call'}`;
    case 'stale-read':
      return `${fault.call} answers from up to ${formatSpan(fault.lagMs)} old state`;
    case 'lost-reply':
      return `replies to ${fault.call} are lost`;
    case 'slow-cloud':
      return `EC2 is slow (${formatSpan(fault.takesMs)} to ${fault.operation})`;
    case 'unmount-fails':
      return 'unmounts fail';
    case 'device-held':
      return 'the guest keeps devices open after unmounting';
    case 'node-plugin-down':
      return 'the CSI node plugin is down';
    case 'udev-lag':
      return `devices appear ${formatSpan(fault.lagMs)} late`;
    case 'account-load':
      return `the rest of the account makes ${fault.perSecond} ${fault.call ? `${fault.call} ` : ''}calls a second`;
  }
}

/** What a fault window does, as a clause. */
export function faultClause(fault: FaultWindow): string {
  return (
    faultEffect(fault) +
    (fault.volume ? ` for ${fault.volume}` : '') +
    (fault.node ? ` on ${fault.node}` : '')
  );
}

export function faultStory(event: TraceEvent, about: About, { scenario }: RunRecord): Story {
  const fault = scenario.faults[changesOf(event, 'fault')[0]?.after.index ?? -1];
  const clause = fault ? faultClause(fault) : about.kind;
  return minor(
    `${about.kind} ${about.detail}`,
    () => `${about.detail === 'begins' ? 'From' : 'Until'} here, ${clause}.`,
  );
}
