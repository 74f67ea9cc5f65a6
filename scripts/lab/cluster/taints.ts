import { DRIVER_NAME } from '../releases.ts';
import type { Cluster } from './cluster.ts';

export const OUT_OF_SERVICE = {
  key: 'node.kubernetes.io/out-of-service',
  value: 'nodeshutdown',
  effect: 'NoExecute',
};
export const AGENT_NOT_READY = { key: `${DRIVER_NAME}/agent-not-ready`, value: '', effect: 'NoSchedule' };

/** The node controller writes the same list, so a write that comes second starts again. */
export async function setTaint(
  cluster: Cluster,
  node: string,
  taint: { key: string },
  isTainted: boolean,
): Promise<void> {
  const name = cluster.names.nodes.real(node);
  const object = await cluster.api.get('nodes', name);
  if (!object) return;
  const taints = [
    ...(object.spec?.taints ?? []).filter(({ key }) => key !== taint.key),
    ...(isTainted ? [taint] : []),
  ];
  const metadata = { resourceVersion: object.metadata.resourceVersion };
  if (!(await cluster.api.patch('nodes', name, { metadata, spec: { taints } })))
    await setTaint(cluster, node, taint, isTainted);
}
