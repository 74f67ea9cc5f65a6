import { cloudOf } from '../versions/profiles.ts';
import { quote, ScenarioError } from './error.ts';
import type { NodeSpec, Scenario, VolumeSpec } from './types.ts';

/** Refuses initial pods whose volumes the cloud could not have attached. */
export function checkStart({ profile, nodes, volumes, pods }: Scenario): void {
  const { defaultZone } = cloudOf({ profile });
  const volumesByName = new Map(volumes.map((volume) => [volume.name, volume]));
  const holders = new Map<string, NodeSpec>();

  pods.forEach((pod, podIndex) => {
    const node = nodes.find(({ name }) => name === pod.node);
    pod.volumes.forEach((name, index) => {
      const volume = volumesByName.get(name);
      if (!node || !volume || holders.get(name) === node) return;
      const problem = whyNotAttachable(volume, node, holders, defaultZone);
      if (problem) throw new ScenarioError(problem, { path: ['pods', podIndex, 'volumes', index] });
      holders.set(name, node);
    });
  });
}

function whyNotAttachable(
  volume: VolumeSpec,
  node: NodeSpec,
  holders: ReadonlyMap<string, NodeSpec>,
  defaultZone: string,
) {
  const holder = holders.get(volume.name);
  if (holder) {
    return `${quote(volume.name)} cannot start attached to both ${quote(holder.name)} and ${quote(node.name)}. Start the second pod with a create-pod action.`;
  }
  if (volume.zone !== undefined && volume.zone !== (node.zone ?? defaultZone)) {
    const nodeZone = node.zone === undefined ? 'the default zone' : quote(node.zone);
    return `${quote(volume.name)} is in zone ${quote(volume.zone)}, but ${quote(node.name)} is in ${nodeZone}.`;
  }
  if (node.attachLimit === undefined) return undefined;
  const attached = [...holders.values()].filter((other) => other === node).length;
  return attached < node.attachLimit
    ? undefined
    : `${quote(node.name)} would start with more volumes than its attachLimit of ${node.attachLimit}.`;
}
