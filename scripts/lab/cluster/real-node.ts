import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { guestWork } from '../stand-ins/guest.ts';
import { NodePlugin } from '../stand-ins/node-plugin.ts';
import { serveRuntime } from '../stand-ins/runtime.ts';
import type { Follower, Surroundings } from '../stand-ins/surroundings.ts';
import { API_PORT } from './api.ts';
import type { Cluster } from './cluster.ts';
import { gatesOf } from './control-plane.ts';
import { Link } from './link.ts';
import { KUBECONFIG, WORK } from './programs.ts';
import { zoneLabels } from './storage.ts';
import { AGENT_NOT_READY } from './taints.ts';
import type { Workloads } from './workloads.ts';

export const kubeletName = (realNode: string) => `kubelet-${realNode}`;

/** It turns off all that needs real root or a real network. */
function configOf({ scenario: { timings }, config }: Cluster, root: string) {
  return {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    featureGates: { KubeletInUserNamespace: true, ...gatesOf(config) },
    containerRuntimeEndpoint: `unix://${root}/runtime.sock`,
    cgroupsPerQOS: false,
    enforceNodeAllocatable: [],
    failSwapOn: false,
    enableServer: false,
    makeIPTablesUtilChains: false,
    localStorageCapacityIsolation: false,
    healthzPort: 0,
    readOnlyPort: 0,
    resolvConf: '',
    authentication: { webhook: { enabled: false } },
    authorization: { mode: 'AlwaysAllow' },
    volumePluginDir: `${root}/flex`,
    evictionHard: { 'memory.available': '1Ki' },
    ...(timings.statusUpdatePeriod !== undefined && {
      nodeStatusUpdateFrequency: `${timings.statusUpdatePeriod}ms`,
      nodeStatusReportFrequency: '5m',
    }),
  };
}

/** A real kubelet on a stand-in runtime and node plugin. All three stop and start as the model's host does. */
export function realNode(
  cluster: Cluster,
  node: string,
  surroundings: Surroundings,
  workloads: Workloads,
): Follower {
  const { names, programs, world } = cluster;
  const name = names.nodes.real(node);
  const root = `${WORK}/nodes/${name}`;
  mkdirSync(root, { recursive: true });
  writeFileSync(`${root}/config.json`, JSON.stringify(configOf(cluster, root)));
  const port = API_PORT + 1 + world.nodeNames.indexOf(node);
  const link = new Link(port);
  writeFileSync(`${root}/kubeconfig`, readFileSync(KUBECONFIG, 'utf8').replace(`:${API_PORT}`, `:${port}`));
  const work = guestWork(cluster, node, surroundings, workloads);
  const runtime = serveRuntime(`${root}/runtime.sock`, work);
  const plugin = new NodePlugin(root, work);
  const flags = {
    kubeconfig: `${root}/kubeconfig`,
    config: `${root}/config.json`,
    'root-dir': root,
    'cert-dir': `${root}/certs`,
    'hostname-override': name,
    'node-labels': Object.entries(zoneLabels(cluster, world.nodeZone(node)))
      .map((label) => label.join('='))
      .join(),
    ...(world.node(node).startupTaint && {
      'register-with-taints': `${AGENT_NOT_READY.key}:${AGENT_NOT_READY.effect}`,
    }),
    v: 2,
    vmodule: 'kubelet_node_status=5,operation_generator=4,recon*=4',
  };

  return (view) => {
    if (view.of === 'network' && view.node === node) link.setCut(view.state === 'cutOff');
    if (view.of === 'fault') plugin.matchExtraMounts();
    if (view.of === 'node-plugin' && view.node === node) {
      if (view.registered) plugin.start();
      else plugin.stop();
    }
    if (view.of !== 'host' || view.node !== node) return;
    if (view.state === 'kubeletRunning') programs.start(kubeletName(name), 'kubelet', flags);
    else programs.kill(kubeletName(name));
    if (view.state !== 'off') return;
    runtime.powerOff();
    plugin.powerOff();
  };
}
