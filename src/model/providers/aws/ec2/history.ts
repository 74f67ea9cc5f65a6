import type { ViewOf } from '../../../components.ts';
import { withItem } from '../../../lists.ts';
import type { Creation, InstanceRecord, VolumeRecord } from '../../records.ts';

type History<Value> = { readonly atMs: number; readonly value: Value }[];

const FREE: VolumeRecord = { state: 'available', attachment: null };

function valueAt<Value>(history: History<Value> | undefined, atMs: number): Value | undefined {
  return history?.findLast((entry) => entry.atMs <= Math.max(atMs, 0))?.value;
}

function append<Value>(
  histories: Map<string, History<Value>>,
  name: string,
  atMs: number,
  value: Value,
): void {
  const history = histories.get(name);
  if (history) history.push({ atMs, value });
  else histories.set(name, [{ atMs, value }]);
}

/** EC2's one true history. Mutations are judged against its end; each Describe call may read an older entry. */
export class Ec2History {
  lastChangeMs = 0;
  readonly #volumes = new Map<string, History<VolumeRecord>>();
  readonly #instances = new Map<string, History<InstanceRecord>>();
  readonly #unreleasedDevices = new Map<string, readonly string[]>();

  readonly #latest = new Map<string, ViewOf<'volume'>>();

  constructor(uncreated: readonly string[]) {
    for (const volume of uncreated) append(this.#volumes, volume, 0, { state: 'absent', attachment: null });
  }

  /** The latest create, for as long as EC2 remembers its token. */
  creation(volume: string): Creation | null {
    return this.#latest.get(volume)?.creation ?? null;
  }

  /** An attach that hangs for lack of a slot is among the instance's mappings, but takes none. */
  slotsUsed(node: string): number {
    return this.instance(node).mappings.filter(({ volume }) => !this.#latest.get(volume)?.isOverLimit).length;
  }

  volume(volume: string, atMs = Infinity): VolumeRecord {
    return valueAt(this.#volumes.get(volume), atMs) ?? FREE;
  }

  instance(node: string, atMs = Infinity): InstanceRecord {
    return valueAt(this.#instances.get(node), atMs) ?? { node, state: 'unknown', mappings: [] };
  }

  /** The `AttachTime` of a volume that is attaching now. */
  attachingSinceMs(volume: string): number | undefined {
    const latest = this.#volumes.get(volume)?.at(-1);
    return latest?.value.attachment?.state === 'attaching' ? latest.atMs : undefined;
  }

  /** True if EC2 counts the device name as free while the guest has not let go of it. */
  isUnreleased(node: string, device: string): boolean {
    return this.#unreleasedDevices.get(node)?.includes(device) ?? false;
  }

  recordVolume(view: ViewOf<'volume'>, atMs: number): void {
    const { volume, record } = view;
    this.#latest.set(volume, view);
    const before = this.volume(volume);
    if (before.state === record.state && before.attachment?.state === record.attachment?.state) return;
    append(this.#volumes, volume, atMs, record);
    this.lastChangeMs = atMs;
    const node = (record.attachment ?? before.attachment)?.node;
    if (node === undefined || (record.attachment && before.attachment)) return;
    const instance = this.instance(node);
    const mapping = record.attachment && { volume, device: record.attachment.device };
    const mappings = withItem(instance.mappings, 'volume', volume, mapping);
    append(this.#instances, node, atMs, { ...instance, mappings });
  }

  recordInstance(
    node: string,
    state: InstanceRecord['state'],
    unreleased: readonly string[],
    atMs: number,
  ): void {
    this.#unreleasedDevices.set(node, unreleased);
    const before = this.instance(node);
    if (before.state === state) return;
    append(this.#instances, node, atMs, { ...before, state });
    this.lastChangeMs = atMs;
  }
}
