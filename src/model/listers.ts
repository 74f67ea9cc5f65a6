import { sum } from 'd3-array';
import type { NodeObject } from './api-server/node-object.ts';
import type { View, ViewOf } from './components.ts';
import type { Attachment } from './providers/records.ts';

/**
 * The side caches of the scheduler, the sidecars and Karpenter, and what a program sees of its own machine. No known race
 * turns on their lag, so they are kept current instead of costing an event for each change.
 */
export class Listers {
  /** The most pods of one replica that were failed for lack of a slot before yet another of its pods got a node. */
  mostFailedSuccessors = 0;
  readonly #nodes = new Map<string, ViewOf<'node-object'>>();
  readonly #instances = new Map<string, ViewOf<'instance'>>();
  readonly #hosts = new Map<string, ViewOf<'host'>>();
  readonly #runningPlugins = new Set<string>();
  readonly #shuttingDown = new Set<string>();
  readonly #claims = new Map<string, ViewOf<'claim'>>();
  readonly #disks = new Map<string, ViewOf<'volume'>>();
  readonly #attachments = new Map<string, Set<string>>();
  /** These three are by node, then by volume. */
  readonly #attachedOn = new Map<string, Set<string>>();
  readonly #refusedOn = new Map<string, Set<string>>();
  readonly #stagingOn = new Map<string, Set<string>>();
  readonly #pods = new Map<string, ViewOf<'pod'>>();
  /** By the node that a pod has, or that the scheduler keeps for it, then by UID. */
  readonly #podsOn = new Map<string, Map<string, ViewOf<'pod'>>>();
  readonly #deletedAtMs = new Map<string, number>();
  readonly #failures = new Map<string, Set<string>>();

  observe(view: View, nowMs: number): void {
    if (view.of === 'node-object') this.#nodes.set(view.node, view);
    else if (view.of === 'instance') this.#instances.set(view.node, view);
    else if (view.of === 'host') this.#hosts.set(view.node, view);
    else if (view.of === 'node-plugin') keep(this.#runningPlugins, view.node, view.registered);
    else if (view.of === 'shutdown') keep(this.#shuttingDown, view.node, view.step !== null);
    else if (view.of === 'stage') keepUnder(this.#stagingOn, view.node, view.volume, view.isRunning);
    else if (view.of === 'claim') this.#claims.set(view.volume, view);
    else if (view.of === 'volume') this.#disks.set(view.volume, view);
    else if (view.of === 'pod') this.#observePod(view, nowMs);
    else if (view.of === 'va') {
      keepUnder(this.#attachments, view.volume, view.node, view.va !== null);
      keepUnder(this.#attachedOn, view.node, view.volume, view.va !== null);
      keepUnder(this.#refusedOn, view.node, view.volume, view.va?.attachError === 'AttachmentLimitExceeded');
    }
  }

  #observePod(pod: ViewOf<'pod'>, nowMs: number): void {
    const { uid, phase, line, failure } = pod;
    const [before, node] = [this.#pods.get(uid), pod.node ?? pod.assumedNode];
    if (before?.assumedNode) this.#podsOn.get(before.assumedNode)?.delete(uid);
    this.#pods.set(uid, pod);
    if (node !== null) this.#podsOn.set(node, (this.#podsOn.get(node) ?? new Map()).set(uid, pod));
    if (phase !== 'active' && before?.phase === 'active') this.#deletedAtMs.set(uid, nowMs);
    if (failure === 'attach-limit') keepUnder(this.#failures, line, uid, true);
    else if (phase === 'active' && node !== null)
      this.mostFailedSuccessors = Math.max(this.mostFailedSuccessors, this.#failures.get(line)?.size ?? 0);
  }

  nodeObject(node: string): NodeObject | null {
    return this.#nodes.get(node)?.object ?? null;
  }

  instance(node: string): ViewOf<'instance'> | undefined {
    return this.#instances.get(node);
  }

  host(node: string): ViewOf<'host'> | undefined {
    return this.#hosts.get(node);
  }

  hasCsiNode(node: string): boolean {
    return this.#nodes.get(node)?.hasCsiNode ?? false;
  }

  runsPlugin(node: string): boolean {
    return this.#runningPlugins.has(node);
  }

  isShuttingDown(node: string): boolean {
    return this.#shuttingDown.has(node);
  }

  isStaging(volume: string, node: string): boolean {
    return this.#stagingOn.get(node)?.has(volume) ?? false;
  }

  /** Undefined until something has happened to it. */
  claim(volume: string): ViewOf<'claim'> | undefined {
    return this.#claims.get(volume);
  }

  /** For a disk that was created in the run. */
  zoneOf(volume: string): string | undefined {
    return this.#disks.get(volume)?.creation?.zone;
  }

  attachment(volume: string): Attachment | undefined {
    return this.#disks.get(volume)?.record.attachment ?? undefined;
  }

  /** What a driver's `ListVolumes` would say. An attach counts once it is complete, and a detach too. */
  isPublished(volume: string, node: string): boolean {
    const attachment = this.attachment(volume);
    return attachment?.node === node && attachment.state !== 'attaching';
  }

  pvState(volume: string): 'live' | 'terminating' | 'gone' {
    const pv = this.#claims.get(volume);
    if (pv?.phase === 'gone') return 'gone';
    return pv?.pvTerminating ? 'terminating' : 'live';
  }

  hasVolumeAttachment(volume: string): boolean {
    return (this.#attachments.get(volume)?.size ?? 0) > 0;
  }

  /** The volumes whose VolumeAttachment names the node. */
  attachmentsOn(node: string): string[] {
    return [...(this.#attachedOn.get(node) ?? [])].toSorted();
  }

  /** The VolumeAttachment says that the node has no slot for it. */
  isExhausted(volume: string, node: string): boolean {
    return this.#refusedOn.get(node)?.has(volume) ?? false;
  }

  pod(uid: string): ViewOf<'pod'> | undefined {
    return this.#pods.get(uid);
  }

  podsOn(node: string): ViewOf<'pod'>[] {
    return [...(this.#podsOn.get(node)?.values() ?? [])].filter(
      (pod) => pod.node === node && pod.phase !== 'gone',
    );
  }

  deletedAtMs(uid: string): number | undefined {
    return this.#deletedAtMs.get(uid);
  }

  /** `NodeVolumeLimits`: whether the volumes that a pod would add take its node beyond the limit in CSINode. */
  exceeds(node: string, volumes: readonly string[], countsAttachments: boolean): boolean {
    const limit = this.#nodes.get(node)?.advertisedLimit ?? Infinity;
    const lists = [...(this.#podsOn.get(node)?.values() ?? [])].map((pod) =>
      pod.phase === 'gone' || pod.finished ? [] : pod.volumes,
    );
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

function keepUnder(sets: Map<string, Set<string>>, key: string, name: string, isMember: boolean): void {
  sets.set(key, keep(sets.get(key) ?? new Set(), name, isMember));
}
