import { group } from 'd3-array';
import { attachmentName } from '../../../cluster/identities.ts';
import { PROVIDERS } from '../../../model/providers/clouds.ts';
import { withNames, type Names } from '../mention.ts';
import { cloudOfDisk } from '../messages/names.ts';

/** Keeps joining cheap in a cluster with thousands of volumes and nodes. */
const MOST_HASHES = 30_000;

function firstLabel(name: string): string {
  return /^[\d.]+$/.test(name) ? name : (name.split('.')[0] ?? name);
}

function setOnce(map: Map<string, string>, key: string | undefined, value: string | undefined): void {
  if (key && value && !map.has(key)) map.set(key, value);
}

/** A claim's namespace, or an empty one, and its name. */
export function claimIn({ claim = '', namespace = '' }: Names): readonly [namespace: string, name: string] {
  const at = claim.indexOf('/');
  return at < 0 ? [namespace, claim] : [claim.slice(0, at), claim.slice(at + 1)];
}

/** Which names belong to one volume, one node or one pod. */
export class Directory {
  readonly #diskOfPv = new Map<string, string>();
  /** By a claim's name and then its namespace, which is empty where a record leaves it out. */
  readonly #pvOfClaim = new Map<string, Map<string, string>>();
  /** By a pod's name, and by its UID. */
  readonly #namespaces = new Map<string, Set<string>>();
  readonly #nodeOfInstance = new Map<string, string>();
  readonly #podOfUid = new Map<string, string>();
  readonly #attachments = new Map<string, Names>();
  readonly #fullNames = new Map<string, string>();
  /** By the start of an id, where a truncated line gives no more and only one id starts so. */
  readonly #wholeDisks = new Map<string, string>();

  constructor(records: readonly Names[]) {
    const nodes = new Set(records.map(({ node }) => node).filter((node) => node !== undefined));
    const qualified = [...nodes].filter((name) => firstLabel(name) !== name);
    for (const [label, [name, ...others]] of group(qualified, firstLabel)) {
      if (others.length === 0)
        setOnce(label.startsWith('i-') ? this.#nodeOfInstance : this.#fullNames, label, name);
    }
    const disks = [...new Set(records.map(({ disk }) => disk).filter((disk) => disk !== undefined))].sort();
    for (const [index, disk] of disks.entries()) {
      const [whole, rival] = disks.slice(index + 1, index + 3).filter((other) => other.startsWith(disk));
      if (!rival) setOnce(this.#wholeDisks, disk, whole);
    }
    for (const names of records) this.learn(names);
    this.#workOutAttachments(records);
  }

  learn(written: Names): void {
    const { attachment, disk, pv, node, instance, pod, podUid, namespace } = this.#completed(written);
    const [ofClaim, claim] = claimIn(written);
    if (attachment) this.#attachments.set(attachment, withNames({ disk, pv, node, instance }));
    setOnce(this.#diskOfPv, pv, disk);
    if (claim && pv) {
      const known = this.#pvOfClaim.get(claim) ?? new Map<string, string>();
      this.#pvOfClaim.set(claim, known.set(ofClaim, known.get(ofClaim) ?? pv));
    }
    for (const key of [pod, podUid])
      if (key && namespace)
        this.#namespaces.set(key, (this.#namespaces.get(key) ?? new Set<string>()).add(namespace));
    setOnce(this.#nodeOfInstance, instance, node);
    setOnce(this.#podOfUid, podUid, pod);
  }

  volume(written: Names): string | null {
    const { disk, attachment, pv = this.#pvOf(written) } = this.#completed(written);
    return disk ?? this.#diskOfPv.get(pv ?? '') ?? pv ?? attachment ?? null;
  }

  node(written: Names): string | null {
    const { instance, node = this.#nodeOfInstance.get(instance ?? '') } = this.#completed(written);
    return node === undefined ? (instance ?? null) : (this.#fullNames.get(node) ?? node);
  }

  pod({ podUid = '', pod = this.#podOfUid.get(podUid), namespace }: Names): string | null {
    if (pod === undefined) return podUid || null;
    const [own = namespace] = this.#namespaces.get(podUid) ?? [];
    return own && (this.#namespaces.get(pod)?.size ?? 0) > 1 ? `${own}/${pod}` : pod;
  }

  /** A claim that is named without its namespace is the one of that name, if there is only one. */
  #pvOf(names: Names): string | undefined {
    const [namespace, claim] = claimIn(names);
    const known = this.#pvOfClaim.get(claim);
    const only = namespace === '' && known?.size === 1 ? [...known.values()][0] : undefined;
    return known?.get(namespace) ?? known?.get('') ?? only;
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
    if (open.size === 0) return;
    const disks = new Set(records.flatMap(({ disk }) => disk ?? []));
    const nodes = new Set(records.flatMap(({ node, instance }) => node ?? instance ?? []));
    const tried = new Set<string>();
    const wantsMore = () => open.size > 0 && tried.size < MOST_HASHES;
    const tryPair = (disk: string | undefined, node: string | undefined) => {
      if (!disk || !node || !wantsMore() || tried.has(disk + node)) return;
      tried.add(disk + node);
      const attachment = attachmentName(disk, PROVIDERS[cloudOfDisk(disk) ?? 'aws'].naming.driver, node);
      if (open.delete(attachment)) this.learn({ attachment, disk, node });
    };
    for (const { disk, node } of records) tryPair(disk, node);
    for (const disk of disks) if (wantsMore()) for (const node of nodes) tryPair(disk, node);
  }
}
