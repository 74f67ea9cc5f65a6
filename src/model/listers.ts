import { sum } from 'd3-array';
import type { View, ViewOf } from './components.ts';

/**
 * The side caches of the scheduler and the sidecars: CSINodes, PVs, and the provisioner's VolumeAttachments. No
 * known race turns on their lag, so they are kept current instead of costing an event for each change.
 */
export class Listers {
  readonly #csiNodes = new Set<string>();
  readonly #runningPlugins = new Set<string>();
  readonly #pvs = new Map<string, ViewOf<'claim'>>();
  readonly #attachments = new Map<string, Set<string>>();
  readonly #attachedOn = new Map<string, Set<string>>();
  /** By node, then by UID. A pod never changes its node. */
  readonly #pods = new Map<string, Map<string, readonly string[]>>();

  observe(view: View): void {
    if (view.of === 'node-object') keep(this.#csiNodes, view.node, view.hasCsiNode);
    else if (view.of === 'node-plugin') keep(this.#runningPlugins, view.node, view.registered);
    else if (view.of === 'claim') this.#pvs.set(view.volume, view);
    else if (view.of === 'pod' && view.node !== null) {
      const pods = this.#pods.get(view.node) ?? new Map<string, readonly string[]>();
      this.#pods.set(
        view.node,
        pods.set(view.uid, view.phase === 'gone' || view.finished ? [] : view.volumes),
      );
    } else if (view.of === 'va') {
      const nodes = this.#attachments.get(view.volume) ?? new Set();
      this.#attachments.set(view.volume, keep(nodes, view.node, view.va !== null));
      const volumes = this.#attachedOn.get(view.node) ?? new Set();
      this.#attachedOn.set(view.node, keep(volumes, view.volume, view.va !== null));
    }
  }

  hasCsiNode(node: string): boolean {
    return this.#csiNodes.has(node);
  }

  runsPlugin(node: string): boolean {
    return this.#runningPlugins.has(node);
  }

  pvState(volume: string): 'live' | 'terminating' | 'gone' {
    const pv = this.#pvs.get(volume);
    if (pv?.phase === 'gone') return 'gone';
    return pv?.pvTerminating ? 'terminating' : 'live';
  }

  hasVolumeAttachment(volume: string): boolean {
    return (this.#attachments.get(volume)?.size ?? 0) > 0;
  }

  /** `NodeVolumeLimits`: whether the volumes that a pod would add take its node beyond `limit`. */
  exceeds(node: string, volumes: readonly string[], limit: number, countsAttachments: boolean): boolean {
    const lists = [...(this.#pods.get(node)?.values() ?? [])];
    const attached = (countsAttachments && this.#attachedOn.get(node)) || new Set<string>();
    // The scheduler asks this of every node for every pod, and the quick count nearly always answers it.
    if (sum(lists, ({ length }) => length) + attached.size + volumes.length <= limit) return false;
    const used = new Set(lists.flat());
    // A volume that only a VolumeAttachment has there counts a second time as a new one, as it does upstream.
    const added = volumes.filter((volume) => !used.has(volume)).length;
    return added > 0 && new Set([...used, ...attached]).size + added > limit;
  }
}

function keep(names: Set<string>, name: string, isMember: boolean): Set<string> {
  if (isMember) names.add(name);
  else names.delete(name);
  return names;
}
