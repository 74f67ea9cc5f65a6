import { templateOf } from '../../scenario/pod-template.ts';
import type { Scenario } from '../../scenario/types.ts';
import { toApi } from '../api-server/addresses.ts';
import { stoppingOf } from '../api-server/pod-update.ts';
import type { Config } from '../config.ts';
import { toManager } from '../controller-manager/addresses.ts';
import { toCsi } from '../csi/addresses.ts';
import { toKubelet } from '../kubelet/addresses.ts';
import type { Mount } from '../kubelet/host.ts';
import { tell, type Output } from '../wiring.ts';

type Start = Pick<Scenario, 'nodes' | 'pods' | 'seed'>;

function mountsOn(node: string, scenario: Start, config: Config): Mount[] {
  const pods = scenario.pods.filter((pod) => pod.node === node);
  const volumes = [...new Set(pods.flatMap((pod) => pod.volumes))];
  const devices = config.cloud.firstDevices(volumes.length, node, scenario.seed, config);
  return volumes
    .map((volume, index) => ({
      volume,
      disk: volume,
      device: devices[index] ?? `/dev/sdz${index}`,
      pods: pods.flatMap((pod) => (pod.volumes.includes(volume) ? [pod.name] : [])).toSorted(),
    }))
    .toSorted((a, b) => (a.volume < b.volume ? -1 : 1));
}

/** The stages that put every actor in its state of time 0: the scenario's pods running, and all views agreed. */
export function timeZero(scenario: Start, config: Config): Output[][] {
  const hardware: Output[] = [];
  const hosts: Output[] = [];
  const kubelets: Output[] = [];
  const allocators: Output[] = [];
  for (const { name: node } of scenario.nodes) {
    const mounts = mountsOn(node, scenario, config);
    const containers = scenario.pods.flatMap((pod) => (pod.node === node ? [pod.name] : [])).toSorted();
    // With CSI the path is in the VolumeAttachment, and node status carries none.
    const published = (device: string) => (config.csi ? '' : device);
    const volumesAttached = mounts.map(({ volume, device }) => ({ volume, device: published(device) }));
    hardware.push(
      ...config.cloud.alreadyRunning(node, mounts),
      tell(toApi.nodeObject(node), { type: 'ALREADY_REGISTERED', volumesAttached }),
    );
    hosts.push(tell(toKubelet.host(node), { type: 'ALREADY_UP', mounts, containers }));
    kubelets.push(
      tell(toKubelet.nodeStatus(node), {
        type: 'ALREADY_REPORTED',
        volumesInUse: mounts.map(({ volume }) => volume),
      }),
    );
    for (const { volume, device, pods } of mounts) {
      kubelets.push(
        tell(toKubelet.volumeManager(volume, node), {
          type: 'ALREADY_MOUNTED',
          device: published(device),
          pods,
        }),
      );
      if (config.csi)
        hardware.push(tell(toApi.volumeAttachment(volume, node), { type: 'ALREADY_PUBLISHED', device }));
    }
    if (config.csi) hosts.push(tell(toCsi.nodePlugin(node), { type: 'ALREADY_REGISTERED' }));
    else
      allocators.push(
        ...config.cloud.alreadyGiven(
          node,
          mounts.map(({ device }) => device),
        ),
      );
  }
  if (config.csi) hosts.push(tell(toCsi.sidecars(), { type: 'ALREADY_RUNNING' }));
  for (const pod of scenario.pods) {
    const { name, node, volumes } = pod;
    const template = templateOf(pod);
    kubelets.push(
      tell(toApi.pod(name), { type: 'ALREADY_RUNNING', node, template }),
      tell(toKubelet.podWorker(name, node), {
        type: 'ALREADY_RUNNING',
        volumes,
        stopping: stoppingOf(template, config),
      }),
    );
  }
  return [hardware, hosts, kubelets, [tell(toManager.process(), { type: 'ALREADY_RUNNING' })], allocators];
}
