import type { Step } from '../../explain/remedies/steps.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { productOf } from '../../versions/profiles.ts';
import { idsOf } from '../identities.ts';
import { programsOf } from '../objects/system-pods.ts';
import { shellWord } from '../terminal/complete.ts';
import { FINALIZER_PATCH } from '../terminal/kubectl/delete.ts';
import { OUT_OF_SERVICE } from '../terminal/kubectl/nodes.ts';
import { MASTER } from '../terminal/node/login.ts';

/** The commands of a cluster, in the words of its product. Each takes the scenario's names. */
export function commandsOf(run: RunRecord) {
  const ids = idsOf(run);
  const product = productOf(run.scenario);
  const tool = product.startsWith('openshift') ? 'oc' : 'kubectl';
  const line = (...words: string[]) => words.map(shellWord).join(' ');
  const kubectl = (...words: string[]) => line(tool, ...words);
  const admin = (...words: string[]) => kubectl(...(tool === 'oc' ? ['adm'] : []), ...words);
  const { driver } = programsOf(run);
  const [kubelet, controller] =
    product === 'openshift-3'
      ? ['atomic-openshift-node', 'atomic-openshift-master-controllers']
      : ['kubelet', 'kube-controller-manager'];
  return {
    ids,
    kubectl,
    admin,
    ofDriver: (...words: string[]) => kubectl('-n', driver.namespace, ...words),
    driver: driver.name,
    onNode: (node: string, command: string) => `${line('ssh', node)} ${command}`,
    kubelet: (verb: string, node: string) => line('ssh', node, 'sudo', 'systemctl', verb, kubelet),
    kubeletLog: (node: string) => `${line('ssh', node, 'journalctl', '-u', kubelet)} | tail`,
    controller: (verb: string) =>
      run.config.controllerRunsInContainer
        ? null
        : line('ssh', MASTER, 'sudo', 'systemctl', verb, controller),
    instance: (operation: string, node: string) =>
      `aws ec2 ${operation} --instance-ids ${ids.instance(node)}`,
    instanceState: (node: string) =>
      `aws ec2 describe-instances --instance-ids ${ids.instance(node)} --query 'Reservations[].Instances[].State.Name'`,
    attachments: (volume: string) =>
      `aws ec2 describe-volumes --volume-ids ${ids.disk(volume)} --query 'Volumes[].Attachments'`,
    untaint: (node: string, key = OUT_OF_SERVICE) => admin('taint', 'node', node, `${key}-`),
  };
}

export type Commands = ReturnType<typeof commandsOf>;

/** Null for a step that no one command takes. `next` is the step after it, which the same command may take too. */
function lineFor(
  step: Step,
  next: Step | undefined,
  taints: readonly string[],
  use: Commands,
): string | null {
  const { kubectl, admin, ids } = use;
  switch (step.do) {
    case 'delete-pod':
      return kubectl('delete', 'pod', step.pod, ...(step.force ? ['--force'] : []));
    case 'cordon':
    case 'uncordon':
      return admin(step.do, step.node);
    case 'taint-out-of-service':
      return admin('taint', 'node', step.node, `${OUT_OF_SERVICE}=nodeshutdown:NoExecute`);
    case 'remove-taint':
      return use.untaint(step.node, taints[0]);
    case 'delete-volume-attachment':
      return kubectl('delete', 'volumeattachment', ids.attachment(step.volume, step.node));
    case 'remove-finalizer': {
      const { object, volume = '', node = '' } = step;
      const named = {
        'volume-attachment': ['volumeattachment', ids.attachment(volume, node)],
        pv: ['pv', ids.pv(volume)],
        claim: ['pvc', volume],
        node: ['node', node],
      }[object];
      return kubectl('patch', ...named, '--type=merge', '-p', FINALIZER_PATCH);
    }
    case 'restart-driver':
      return use.ofDriver('rollout', 'restart', 'deployment', use.driver);
    case 'aws-detach':
      return `aws ec2 detach-volume --volume-id ${ids.disk(step.volume)}${step.force ? ' --force' : ''}`;
    case 'stop-instance':
    case 'start-instance':
    case 'reboot-instance':
      return use.instance(`${step.do}s`, step.node);
    case 'await-stop':
      return use.instance('wait instance-stopped', step.node);
    case 'stop-kubelet':
    case 'start-kubelet':
      return use.kubelet(
        next?.do === 'start-kubelet' ? 'restart' : step.do.replace('-kubelet', ''),
        step.node,
      );
    case 'stop-controller':
    case 'start-controller':
      return use.controller(next?.do === 'start-controller' ? 'restart' : step.do.replace('-controller', ''));
    default:
      return null;
  }
}

/** A restart is one command. */
function isPartOfRestart({ do: verb }: Step, before: Step | undefined): boolean {
  if (before?.do === 'restart-driver') return verb === 'start-attacher' || verb === 'restart-attacher';
  return verb.startsWith('start-') && before?.do === verb.replace('start', 'stop');
}

/** What to type to take the steps. Null if one of them has no command. `taints` are the keys that are there to remove. */
export function linesFor(steps: readonly Step[], taints: readonly string[], use: Commands): string[] | null {
  const lines = steps.flatMap((step, place) =>
    isPartOfRestart(step, steps[place - 1]) ? [] : [lineFor(step, steps[place + 1], taints, use)],
  );
  return lines.every((line) => line !== null) ? lines : null;
}
