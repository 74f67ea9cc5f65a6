import { driverRestart } from '../../../explain/remedies/steps.ts';
import { NAMESPACE } from '../../identities.ts';
import type { Workload } from '../../objects/workloads.ts';
import { notModelled, ToolError } from '../shell.ts';
import { isDriver } from './delete.ts';
import { resourceOf, singularOf } from './kinds/kind.ts';
import { DEPLOYMENTS, STATEFUL_SETS } from './kinds/workloads.ts';
import { find, wantedIn, type Found } from './select.ts';
import { NO_FOLLOWING, usageError, type Call, type Verb } from './verb.ts';

function restart(found: Found, { shell }: Call): void {
  const { kind, object } = found;
  const { name, namespace } = object.metadata;
  if (kind !== DEPLOYMENTS && kind !== STATEFUL_SETS)
    throw new ToolError(`error: ${resourceOf(kind)} "${name}" restarting is not supported`);
  if (namespace === NAMESPACE) shell.perform({ do: 'rollout', workload: name });
  else if (isDriver(found, shell))
    for (const command of driverRestart(shell.run, shell.index)) shell.perform(command);
  else throw notModelled(`a restart of ${name}`);
  shell.print(`${singularOf(kind)}/${name} restarted`);
}

/** `DeploymentStatusViewer`. */
function awaitedIn({
  spec,
  status: { replicas, updatedReplicas = 0, availableReplicas = 0 },
}: Workload): string | null {
  if (updatedReplicas < spec.replicas)
    return `${updatedReplicas} out of ${spec.replicas} new replicas have been updated`;
  if (replicas > updatedReplicas) return `${replicas - updatedReplicas} old replicas are pending termination`;
  return availableReplicas < updatedReplicas
    ? `${availableReplicas} of ${updatedReplicas} updated replicas are available`
    : null;
}

function status({ kind, object }: Found, { shell }: Call): void {
  if (kind !== DEPLOYMENTS) throw notModelled(`the rollout status of a ${kind.kind}`, 'Describe it instead.');
  const [awaited, named] = [awaitedIn(object as Workload), `deployment "${object.metadata.name}"`];
  shell.print(
    awaited ? `Waiting for ${named} rollout to finish: ${awaited}...` : `${named} successfully rolled out`,
  );
  if (awaited) shell.remark(NO_FOLLOWING);
}

export const ROLLOUT: Verb = {
  usage: 'restart|status KIND NAME',
  modelled: 'l,selector= w,watch timeout=',
  others:
    'allow-missing-template-keys field-manager f,filename k,kustomize o,output R,recursive revision show-managed-fields template to-revision',
  run(call) {
    const [step = '', ...args] = call.args;
    if (['', 'history', 'pause', 'resume', 'undo'].includes(step))
      throw notModelled(`rollout ${step}`.trim(), 'It has rollout restart and rollout status.');
    if (step !== 'restart' && step !== 'status') throw usageError(call, `unknown command "${step}"`);
    if (args.length === 0) throw new ToolError('error: required resource not specified');
    for (const found of find(wantedIn(args), call)) (step === 'restart' ? restart : status)(found, call);
  },
};
