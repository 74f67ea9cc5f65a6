import type { Remedy } from '../../explain/remedies/candidates.ts';
import type { Step } from '../../explain/remedies/steps.ts';
import { ZONE_LABEL, type Moment } from '../objects/object.ts';
import { taintsOf } from '../taints.ts';
import { REMOVABLE_TAINTS } from '../terminal/kubectl/nodes.ts';
import { commandsOf, holderOf, isForced, linesFor, type Commands } from './commands.ts';

/** Something to do, and the command for it if there is one. */
export interface Errand {
  readonly say: string;
  readonly command?: string;
}

/** What goes with a step on any cluster. None of it says what happens in this run. */
interface Advice {
  readonly risk?: string;
  readonly check: Errand;
  readonly undo?: Errand;
  /** How to take a step that has no command. */
  readonly how?: string;
}

export interface Runbook {
  readonly commands: readonly string[];
  readonly how: string | undefined;
  readonly risk: string | undefined;
  readonly check: Errand;
  readonly undo: readonly Errand[];
}

function ofFinalizer(
  { object, volume = '', node = '' }: Extract<Step, { do: 'remove-finalizer' }>,
  use: Commands,
): Advice {
  const safeIf = (condition: string, command: string) => ({
    say: `It is safe only if ${condition}.`,
    command,
  });
  return {
    'volume-attachment': {
      risk: 'Nothing detaches the disk after that. If it is still attached, Kubernetes forgets the attachment.',
      check: safeIf(
        `${use.words.storage} has no attachment to ${node}, or no such disk`,
        use.attachments(volume),
      ),
    },
    claim: {
      risk: 'The PV is released, and under the policy Delete its disk and data go.',
      check: safeIf('no pod uses the claim, or the data may go', use.kubectl('describe', 'pvc', volume)),
    },
    pv: {
      risk: 'Without its PV, a disk is neither detached nor deleted.',
      check: safeIf('the disk is gone, or detached and meant to be kept', use.attachments(volume)),
    },
    node: {
      risk: 'The Node goes without its drain, and each volume that is still in use there waits six minutes.',
      check: safeIf(`no VolumeAttachment names ${node}`, use.kubectl('get', 'volumeattachment')),
    },
  }[object];
}

function ofMachine(step: Extract<Step, { node: string }>, use: Commands): Advice | undefined {
  const { node } = step;
  const neighbours = {
    say: `See what else runs on ${node}.`,
    command: use.kubectl('get', 'pods', '-A', '--field-selector', `spec.nodeName=${node}`),
  };
  const whyKeptOut = {
    say: `Find out why ${node} was kept free of pods.`,
    command: use.kubectl('describe', 'node', node),
  };
  switch (step.do) {
    case 'taint-out-of-service':
      return {
        risk: 'If the machine still runs, its disks are detached while they are mounted.',
        check: {
          say: use.words.mustBeOff,
          command: use.instanceState(node),
        },
        undo: {
          say: 'Remove the taint once the pods have moved, if the Node is still there.',
          command: use.untaint(node),
        },
      };
    case 'stop-instance':
      return {
        risk: 'Every pod on the node stops.',
        check: neighbours,
        undo: { say: 'Start it again, or replace it.', command: use.power('start', node) },
      };
    case 'reboot-instance':
      return { risk: 'Every pod on the node stops until it is back.', check: neighbours };
    case 'start-instance':
      return { check: { say: 'Find out who stopped it, and why.', command: use.instanceState(node) } };
    case 'stop-kubelet':
    case 'start-kubelet':
      return { check: { say: 'Read what the kubelet last said.', command: use.kubeletLog(node) } };
    case 'heal-partition':
      return {
        check: {
          say: 'Its log tells a kubelet that is cut off from one that is down.',
          command: use.kubeletLog(node),
        },
        how: `Mend the route or the security group between ${node} and the API server.`,
      };
    case 'cordon':
      return {
        check: {
          say: 'Another node in the disk’s zone must be Ready.',
          command: use.kubectl('get', 'nodes', '-L', ZONE_LABEL),
        },
        undo: { say: 'Uncordon it once it is mended.', command: use.admin('uncordon', node) },
      };
    case 'uncordon':
      return {
        check: whyKeptOut,
        undo: {
          say: 'If it is still to go, cordon it once its zone has another node.',
          command: use.admin('cordon', node),
        },
      };
    case 'remove-taint':
      return { check: whyKeptOut };
    case 'remove-interface':
      return {
        risk: 'Pods whose addresses are on that interface lose them.',
        check: neighbours,
        how: `Detach an unused network interface from ${node}.`,
      };
    case 'add-node':
      return {
        check: {
          say: 'Compare the nodes’ zones with the disk’s.',
          command: use.kubectl('get', 'nodes', '-L', ZONE_LABEL),
        },
        how: `Scale up the node group of ${step.zone}.`,
      };
    default:
      return undefined;
  }
}

function adviceFor(step: Step, use: Commands, moment: Moment): Advice | undefined {
  const mounts = (node: string) => ({
    say: `The disk must not be mounted on ${node}. A machine that is off has no mounts.`,
    command: use.onNode(node, 'lsblk -o NAME,SERIAL,MOUNTPOINT'),
  });
  switch (step.do) {
    case 'delete-pod':
      return {
        risk: step.force
          ? 'Its containers may go on writing, and their disk may be detached under them.'
          : 'If it serves, it stops, whatever its disruption budget says.',
        check: {
          say: step.force
            ? 'Its containers must have stopped, or its machine be off.'
            : 'Its owner must be there to replace it.',
          command: use.kubectl('describe', 'pod', step.pod),
        },
      };
    case 'delete-volume-attachment':
      return { risk: 'The attacher detaches the disk, mounted or not.', check: mounts(step.node) };
    case 'aws-detach':
    case 'openstack-detach':
      return {
        risk: isForced(step) ? 'The guest gets no chance to write out its caches.' : use.words.detachRisk,
        check: mounts(holderOf(step.volume, moment)),
      };
    case 'remove-finalizer':
      return ofFinalizer(step, use);
    case 'restart-driver':
      return {
        risk: 'Every attach and detach in the cluster waits until it is back.',
        check: {
          say: 'Save its logs, which go with the pod.',
          command: use.ofDriver('logs', '-l', `app=${use.driver}`, '--all-containers', '--tail=-1'),
        },
      };
    case 'stop-controller':
    case 'start-controller':
      return {
        risk:
          step.do === 'stop-controller'
            ? 'It forgets its actual state of world, and its six-minute timers start again.'
            : undefined,
        check: {
          say: 'Note which volumes each Node lists.',
          command: use.kubectl('get', 'nodes', '-o', 'yaml'),
        },
        how: 'Restart the container of kube-controller-manager on its machine. A managed control plane does not let you.',
      };
    case 'create-pod':
      return {
        check: { say: 'Save its manifest.', command: use.kubectl('get', 'pods', '-o', 'yaml') },
        how: 'Delete the pod, wait until its disk is at rest, and apply its manifest again.',
      };
    default:
      return 'node' in step && step.node !== undefined
        ? ofMachine(step as Extract<Step, { node: string }>, use)
        : undefined;
  }
}

/** How to carry out a remedy at a moment: the risk and the check are those of its first step. */
export function runbookOf({ steps }: Remedy, moment: Moment): Runbook {
  const use = commandsOf(moment.run);
  const advice = steps.flatMap((step) => adviceFor(step, use, moment) ?? []);
  const taints = steps
    .flatMap((step) => (step.do === 'remove-taint' ? taintsOf(moment.run, step.node, moment.index) : []))
    .flatMap(({ key }) => (REMOVABLE_TAINTS.includes(key) ? key : []));
  const commands = linesFor({ steps, moment, taints }, use);
  return {
    commands: commands ?? [],
    how: commands ? undefined : advice.find(({ how }) => how)?.how,
    risk: advice[0]?.risk,
    check: advice[0]?.check ?? { say: '' },
    undo: advice.flatMap(({ undo }) => undo ?? []).toReversed(),
  };
}
