import type { PerPair } from '../address.ts';
import type { ReadOnly } from '../define-actor.ts';
import type { World } from '../world.ts';
import type { Mount } from './host.ts';

// What an operation on a volume meets on its machine.

/** Staging, publishing and undoing either all need the plugin. */
export function isPluginDown([volume, node]: PerPair, { listers, faults }: ReadOnly<World>): boolean {
  return (
    !listers.runsPlugin(node) || faults.striking('node-plugin-down', { volume, nodes: [node] }).length > 0
  );
}

function mountOf([volume, node]: PerPair, { listers }: ReadOnly<World>): Mount | undefined {
  return listers.host(node)?.mounts.find((mount) => mount.volume === volume);
}

/** How long a step takes, if a fault slows it. A device that is mounted already needs no format and no check. */
export function slowMountMs(
  step: 'stage' | 'ownership',
  pair: PerPair,
  world: ReadOnly<World>,
): number | undefined {
  const [volume, node] = pair;
  const windows = world.faults.striking('slow-mount', { volume, nodes: [node] });
  const slowMs = windows.find((window) => (window.step ?? 'ownership') === step)?.takesMs;
  return slowMs !== undefined && step === 'stage' && mountOf(pair, world) ? undefined : slowMs;
}

export function extraMounts([volume, node]: PerPair, { faults }: ReadOnly<World>): ('host' | 'container')[] {
  return faults.striking('extra-mount', { volume, nodes: [node] }).map((window) => window.in);
}

/** The other lines of the mount table that name the same device. On Xen a stale line counts too: kubernetes#55074. */
function linesSharing(own: Mount, mounts: readonly Mount[], isXen: boolean): Mount[] {
  return mounts.filter(
    (other) =>
      other !== own &&
      (isXen ? other.device === own.device : other.disk === own.disk && !other.isStale && !own.isStale),
  );
}

/** `GetDeviceMountRefs`. A mount inside a container is not in the host's table. */
export function hasMountRefs(pair: PerPair, world: ReadOnly<World>): boolean {
  const [own, [, node]] = [mountOf(pair, world), pair];
  if (!own) return false;
  const lines = linesSharing(
    own,
    world.listers.host(node)?.mounts ?? [],
    world.node(node).hypervisor === 'xen',
  );
  return lines.length > 0 || extraMounts(pair, world).includes('host');
}

/** `DeviceOpened` asks for the device exclusively, so it finds any mount, but not a program that merely has it open. */
export function isMountedElsewhere(pair: PerPair, world: ReadOnly<World>): boolean {
  const [volume, node] = pair;
  return extraMounts(pair, world).length > 0 && world.listers.attachment(volume)?.node === node;
}
