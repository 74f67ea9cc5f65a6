import type { View } from '../../components.ts';
import type { ReadOnly } from '../../define-actor.ts';
import type { World } from '../../world.ts';
import type { Mapping, VolumeRecord } from '../records.ts';

/** The two services' records, which each call is judged against. Neither has a history, since no read is stale. */
export class OpenStackState {
  readonly #volumes = new Map<string, VolumeRecord>();
  readonly #mappings = new Map<string, Mapping & { readonly node: string }>();

  constructor(uncreated: readonly string[]) {
    for (const volume of uncreated) this.#volumes.set(volume, { state: 'absent', attachment: null });
  }

  /** As Cinder gives it: `attachments[]` lists only an attach that is complete. */
  volume(name: string): VolumeRecord {
    const record = this.#volumes.get(name) ?? { state: 'available', attachment: null };
    return record.attachment?.state === 'attaching' ? { ...record, attachment: null } : record;
  }

  /** The server on which Nova has a block device mapping for the volume. */
  serverOf(volume: string): string | undefined {
    return this.#mappings.get(volume)?.node;
  }

  mappingsOn(node: string): Mapping[] {
    const own = [...this.#mappings.values()].filter((mapping) => mapping.node === node);
    return own
      .map(({ volume, device }) => ({ volume, device }))
      .toSorted((a, b) => (a.volume < b.volume ? -1 : 1));
  }

  observe(view: View): void {
    if (view.of === 'volume') this.#volumes.set(view.volume, view.record);
    if (view.of !== 'mapping') return;
    const { volume, node, device } = view;
    if (device !== null) this.#mappings.set(volume, { volume, node, device });
    else if (this.serverOf(volume) === node) this.#mappings.delete(volume);
  }
}

export function openStackIn({ cloud }: ReadOnly<World>): ReadOnly<OpenStackState> {
  return cloud as OpenStackState;
}
