import type { Action } from '../../../src/scenario/types.ts';
import type { Cluster } from './cluster.ts';
import { CONTROLLER_MANAGER, startControllerManager } from './control-plane.ts';
import type { Workloads } from './workloads.ts';

export const OUT_OF_SERVICE = 'node.kubernetes.io/out-of-service';

type Performer<Verb extends Action['do']> = (
  action: Extract<Action, { do: Verb }>,
  cluster: Cluster,
  workloads: Workloads,
) => unknown;

/** The node controller writes the same list, so a write that comes second starts again. */
async function setOutOfService(cluster: Cluster, node: string, isTainted: boolean): Promise<void> {
  const name = cluster.names.nodes.real(node);
  const object = await cluster.api.get('nodes', name);
  if (!object) return;
  const taints = [
    ...(object.spec?.taints ?? []).filter(({ key }) => key !== OUT_OF_SERVICE),
    ...(isTainted ? [{ key: OUT_OF_SERVICE, value: 'nodeshutdown', effect: 'NoExecute' }] : []),
  ];
  const metadata = { resourceVersion: object.metadata.resourceVersion };
  if (!(await cluster.api.patch('nodes', name, { metadata, spec: { taints } })))
    await setOutOfService(cluster, node, isTainted);
}

/** What is done to Kubernetes itself. Every other action is done to the stand-ins, which stop and start the kubelets. */
const PERFORMERS: { readonly [Verb in Action['do']]?: Performer<Verb> } = {
  'create-pod': ({ pod, ...order }, _, workloads) => workloads.create({ name: pod, ...order }),
  'delete-pod'({ pod, force }, { api }, workloads) {
    const living = workloads.living(pod);
    return living && api.delete('pods', living.real.name, force ? { gracePeriodSeconds: 0 } : {});
  },
  'delete-claim': ({ volume }, { api, names }) => api.delete('claims', names.volumes.real(volume)),
  'delete-pv': ({ volume }, { api, names }) => api.delete('pvs', names.ids.pv(volume)),
  'delete-volume-attachment': ({ volume, node }, { api, names }) =>
    api.delete('attachments', names.ids.attachment(volume, names.nodes.real(node))),
  'delete-node': ({ node }, { api, names }) => api.delete('nodes', names.nodes.real(node)),
  'taint-out-of-service': ({ node }, cluster) => setOutOfService(cluster, node, true),
  'remove-taint': ({ node }, cluster) => setOutOfService(cluster, node, false),
  'stop-controller': (_, { programs }) => programs.kill(CONTROLLER_MANAGER),
  'start-controller': (_, { programs, scenario, config }) =>
    startControllerManager(programs, scenario, config),
};

export function isDoneToKubernetes(action: Action): boolean {
  return action.do in PERFORMERS;
}

export async function perform(action: Action, cluster: Cluster, workloads: Workloads): Promise<void> {
  await (PERFORMERS[action.do] as Performer<Action['do']> | undefined)?.(action, cluster, workloads);
}
