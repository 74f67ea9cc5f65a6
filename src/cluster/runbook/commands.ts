import { afterSteps, type Step } from '../../explain/remedies/steps.ts';
import { asOf } from '../../judge/history/history.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { productOf } from '../../versions/profiles.ts';
import { clusterCloudOf, type PowerVerb } from '../clouds.ts';
import { idsOf } from '../identities.ts';
import type { Moment } from '../objects/object.ts';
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
  const { commands: cloud, words: cloudWords } = clusterCloudOf(run);
  const [kubelet, controller] =
    product === 'openshift-3'
      ? ['atomic-openshift-node', 'atomic-openshift-master-controllers']
      : ['kubelet', 'kube-controller-manager'];
  return {
    ids,
    kubectl,
    admin,
    cloud,
    words: { ...cloudWords, storage: run.config.cloud.storage },
    ofDriver: (...words: string[]) => kubectl('-n', driver.namespace, ...words),
    driver: driver.name,
    driverKind: driver.isStateful ? 'statefulset' : 'deployment',
    onNode: (node: string, command: string) => `${line('ssh', node)} ${command}`,
    kubelet: (verb: string, node: string) => line('ssh', node, 'sudo', 'systemctl', verb, kubelet),
    kubeletLog: (node: string) => `${line('ssh', node, 'journalctl', '-u', kubelet)} | tail`,
    controller: (verb: string) =>
      run.config.controllerRunsInContainer
        ? null
        : line('ssh', MASTER, 'sudo', 'systemctl', verb, controller),
    power: (verb: PowerVerb, node: string) => cloud.power(verb, ids.instance(node)),
    instanceState: (node: string) => cloud.instanceState(ids.instance(node)),
    attachments: (volume: string) => cloud.attachments(ids.disk(volume)),
    untaint: (node: string, key = OUT_OF_SERVICE) => admin('taint', 'node', node, `${key}-`),
  };
}

export type Commands = ReturnType<typeof commandsOf>;

export function holderOf(volume: string, { run, index }: Moment): string {
  return asOf(run.history.frames.get(volume), index)?.cloud.attachment?.node ?? '';
}

export function isForced(step: Step): boolean {
  return 'force' in step && step.force;
}

/** A remedy's steps, and where they are taken. `taints` are the keys that are there to remove. */
interface Procedure {
  readonly steps: readonly Step[];
  readonly moment: Moment;
  readonly taints: readonly string[];
}

/** Null for a step that no one command takes. The same command may take the next step too. */
function lineFor(
  step: Step,
  place: number,
  { steps, moment, taints }: Procedure,
  use: Commands,
): string | null {
  const { kubectl, admin, ids, cloud } = use;
  const next = steps[place + 1];
  const endMs = (count: number) => afterSteps(moment.run.scenario, moment.atMs, steps.slice(0, count)).atMs;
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
      return use.ofDriver('rollout', 'restart', use.driverKind, use.driver);
    case 'aws-detach':
    case 'openstack-detach':
      return cloud.detach(ids.disk(step.volume), ids.instance(holderOf(step.volume, moment)), isForced(step));
    case 'stop-instance':
      return use.power('stop', step.node);
    case 'start-instance':
      return use.power('start', step.node);
    case 'reboot-instance':
      return use.power('reboot', step.node);
    case 'await-stop':
      return cloud.awaitStop(ids.instance(step.node), () => endMs(place + 1) - endMs(place));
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

/** What to type to take the steps. Null if one of them has no command. */
export function linesFor(procedure: Procedure, use: Commands): string[] | null {
  const { steps } = procedure;
  const lines = steps.flatMap((step, place) =>
    isPartOfRestart(step, steps[place - 1]) ? [] : [lineFor(step, place, procedure, use)],
  );
  return lines.every((line) => line !== null) ? lines : null;
}
