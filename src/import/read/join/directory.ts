import { group } from 'd3-array';
import { attachmentName } from '../../../cluster/identities.ts';
import { withNames, type Names } from '../mention.ts';

/** Keeps joining cheap in a cluster with thousands of volumes and nodes. */
const MOST_HASHES = 30_000;

function firstLabel(name: string): string {
  return /^[\d.]+$/.test(name) ? name : (name.split('.')[0] ?? name);
}

function setOnce(map: Map<string, string>, key: string | undefined, value: string | undefined): void {
  if (key && value && !map.has(key)) map.set(key, value);
}

/** Which names belong to one volume, one node or one pod. */
export class Directory {
  readonly #diskOfPv = new Map<string, string>();
  readonly #pvOfClaim = new Map<string, string>();
  readonly #nodeOfInstance = new Map<string, string>();
  readonly #podOfUid = new Map<string, string>();
  readonly #attachments = new Map<string, Names>();
  readonly #fullNames = new Map<string, string>();
  /** By the start of an id, where a truncated line gives no more and only one id starts so. */
  readonly #wholeDisks = new Map<string, string>();

  constructor(records: readonly Names[]) {
    const nodes = new Set(records.flatMap(({ node }) => node ?? []));
    const qualified = [...nodes].filter((name) => firstLabel(name) !== name);
    for (const [label, [name, ...others]] of group(qualified, firstLabel)) {
      if (others.length === 0)
        setOnce(label.startsWith('i-') ? this.#nodeOfInstance : this.#fullNames, label, name);
    }
    const disks = [...new Set(records.flatMap(({ disk }) => disk ?? []))].sort();
    for (const [index, disk] of disks.entries()) {
      const [whole, rival] = disks.slice(index + 1, index + 3).filter((other) => other.startsWith(disk));
      if (!rival) setOnce(this.#wholeDisks, disk, whole);
    }
    for (const names of records) this.learn(names);
    this.#workOutAttachments(records);
  }

  learn(written: Names): void {
    const { attachment, disk, pv, claim, node, instance, pod, podUid } = this.#completed(written);
    if (attachment) this.#attachments.set(attachment, withNames({ disk, pv, node, instance }));
    setOnce(this.#diskOfPv, pv, disk);
    setOnce(this.#pvOfClaim, claim, pv);
    setOnce(this.#pvOfClaim, claim?.replace(/.*\//, ''), pv);
    setOnce(this.#nodeOfInstance, instance, node);
    setOnce(this.#podOfUid, podUid, pod);
  }

  volume(written: Names): string | null {
    const { disk, claim = '', attachment, pv = this.#pvOf(claim) } = this.#completed(written);
    return disk ?? this.#diskOfPv.get(pv ?? '') ?? pv ?? attachment ?? null;
  }

  node(written: Names): string | null {
    const { instance, node = this.#nodeOfInstance.get(instance ?? '') } = this.#completed(written);
    return node === undefined ? (instance ?? null) : (this.#fullNames.get(node) ?? node);
  }

  pod({ pod, podUid }: Names): string | null {
    return pod ?? this.#podOfUid.get(podUid ?? '') ?? podUid ?? null;
  }

  /** A claim that was listed without its namespace is known by its bare name. */
  #pvOf(claim: string): string | undefined {
    return this.#pvOfClaim.get(claim) ?? this.#pvOfClaim.get(claim.replace(/.*\//, ''));
  }

  #completed(written: Names): Names {
    const disk = this.#wholeDisks.get(written.disk ?? '');
    const names = disk ? { ...written, disk } : written;
    return names.attachment ? withNames(names, this.#attachments.get(names.attachment)) : names;
  }

  /** The name of a VolumeAttachment is a hash of its volume and node, so likely pairs are hashed until all are found. */
  #workOutAttachments(records: readonly Names[]): void {
    const open = new Set(
      [...this.#attachments].filter(([, { disk, node }]) => !disk || !node).map(([name]) => name),
    );
    const disks = new Set(records.flatMap(({ disk }) => disk ?? []));
    const nodes = new Set(records.flatMap(({ node, instance }) => node ?? instance ?? []));
    const tried = new Set<string>();
    const wantsMore = () => open.size > 0 && tried.size < MOST_HASHES;
    const tryPair = (disk: string | undefined, node: string | undefined) => {
      if (!disk || !node || !wantsMore() || tried.has(disk + node)) return;
      tried.add(disk + node);
      const attachment = attachmentName(disk, node);
      if (open.delete(attachment)) this.learn({ attachment, disk, node });
    };
    for (const { disk, node } of records) tryPair(disk, node);
    for (const disk of disks) if (wantsMore()) for (const node of nodes) tryPair(disk, node);
  }
}
