import type { View, ViewOf } from '../views.ts';

/**
 * The side caches of the scheduler and the sidecars: CSINodes, PVs, and the provisioner's VolumeAttachments. No
 * known race turns on their lag, so they are kept current instead of costing an event for each change.
 */
export class Listers {
  readonly #csiNodes = new Set<string>();
  readonly #runningPlugins = new Set<string>();
  readonly #pvs = new Map<string, ViewOf<'claim'>>();
  readonly #attachments = new Map<string, Set<string>>();
  readonly #pods = new Map<string, ViewOf<'pod'>>();

  observe(view: View): void {
    if (view.of === 'node-object') keep(this.#csiNodes, view.node, view.hasCsiNode);
    else if (view.of === 'node-plugin') keep(this.#runningPlugins, view.node, view.registered);
    else if (view.of === 'claim') this.#pvs.set(view.volume, view);
    else if (view.of === 'pod') this.#pods.set(view.pod, view);
    else if (view.of === 'va') {
      const nodes = this.#attachments.get(view.volume) ?? new Set();
      this.#attachments.set(view.volume, keep(nodes, view.node, view.va !== null));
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

  volumesOn(node: string): string[] {
    return [...this.#pods.values()].flatMap((pod) =>
      pod.node === node && pod.phase !== 'gone' ? pod.volumes : [],
    );
  }
}

function keep(names: Set<string>, name: string, isMember: boolean): Set<string> {
  if (isMember) names.add(name);
  else names.delete(name);
  return names;
}
