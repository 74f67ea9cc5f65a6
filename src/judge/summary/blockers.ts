import { awaitsConsumer } from '../../model/api-server/claim.ts';
import type { Note, ViewOf } from '../../model/components.ts';
import type { ProviderError } from '../../model/providers/errors.ts';
import { refusalOf } from '../../model/scheduler/refusal.ts';
import { joined, say, type Statement } from '../../model/statement.ts';
import { notesOf, type NoteOf, type TraceEvent } from '../../model/trace.ts';
import { volumeNamed } from '../../scenario/inventory.ts';
import { pathMismatch } from '../findings/volume-findings.ts';
import { asOf, isCutOff, nodeIn, type Frame } from '../history/history.ts';
import type { RunRecord } from '../history/run-record.ts';
import { that, type OfNode, type OfPair } from './state-claims.ts';

type Pod = ViewOf<'pod'>;

/** The latest note of a kind that matches, up to the event `index`. */
export function lastNote<Kind extends Note['kind']>(
  { trace: { events } }: RunRecord,
  kinds: Kind | readonly Kind[],
  matches: (note: NoteOf<Kind>, event: TraceEvent) => boolean,
  index = Infinity,
): NoteOf<Kind> | undefined {
  const wanted: readonly string[] = [kinds].flat();
  for (let at = Math.min(index, events.length - 1); at >= 0; at--) {
    const event = events[at];
    const found =
      event &&
      notesOf(event).findLast(
        (note): note is NoteOf<Kind> => wanted.includes(note.kind) && matches(note as NoteOf<Kind>, event),
      );
    if (found) return found;
  }
  return undefined;
}

/** How the attaches or detaches of a settled run's last loop fail, if they do. With CSI, the attacher's errors say more. */
export function failuresOf(operation: 'attach' | 'detach', { volume, node }: OfPair, { trace }: RunRecord) {
  const rpc = operation === 'attach' ? 'publish' : 'unpublish';
  const own: ProviderError[] = [];
  const attachers: ProviderError[] = [];
  for (const event of trace.events.slice(trace.lastNovelIndex + 1)) {
    if (event.route.about.volume !== volume) continue;
    for (const note of notesOf(event)) {
      if (!('error' in note && 'node' in note) || note.node !== node) continue;
      if (note.kind === 'rpc-finished' && note.rpc === rpc && note.error) attachers.push(note.error);
      else if (
        (note.kind === 'attach-failed' || note.kind === 'detach-failed') &&
        note.kind === `${operation}-failed`
      )
        own.push(note.error);
    }
  }
  const errors = attachers.length > 0 ? attachers : own;
  const error = errors.at(-1);
  return error && { volume, node, error, alike: errors.every((each) => each === error) };
}

function lastKubeletResult(pair: OfPair, run: RunRecord, index?: number) {
  return lastNote(
    run,
    'kubelet-finished',
    ({ volume, node }) => volume === pair.volume && node === pair.node,
    index,
  );
}

export function failedUnmount(pair: OfPair, run: RunRecord, index?: number): Statement | undefined {
  const last = lastKubeletResult(pair, run, index);
  if (!last?.error || !last.operation.startsWith('unmount')) return undefined;
  return that.unmountFailed({ ...pair, error: last.error });
}

export function isDeleteOf(volume: string, served: NoteOf<'cloud-served'> | undefined): boolean {
  return served?.request.call === 'DeleteVolume' && served.request.volume === volume;
}

/** Why EC2 does not delete a disk that has no attachment. An earlier refusal for its attachment no longer tells. */
export function refusedDelete(volume: string, run: RunRecord, index?: number): Statement | undefined {
  const error = lastNote(run, 'cloud-served', (note) => isDeleteOf(volume, note), index)?.answer.error;
  return error && error !== 'VolumeInUse' && error !== 'wrong-status'
    ? that.deleteRefused({ volume, error, cloud: run.config.cloud.storage })
    : undefined;
}

/** Why a kubelet that may mount a CSI volume does not manage to. */
export function stagingClause(frame: Frame, node: string, run: RunRecord, index?: number): Statement {
  const pair = { volume: frame.volume, node };
  const last = lastKubeletResult(pair, run, index);
  if (!last?.error || last.operation !== 'mount')
    return failedUnmount(pair, run, index) ?? that.staging(pair);
  const at = nodeIn(frame, node);
  if (last.error === 'va-missing' && at && at.published !== null && !at.va)
    return say`${that.listed(pair)}, but ${that.vaGone(pair)}`;
  if (last.error === 'device-vanished' && frame.cloud.attachment?.node !== node && at?.va?.attached)
    return say`${that.vaSaysAttached(pair)}, but ${that.notAttached({ ...pair, cloud: run.config.cloud.name })}${run.config.csi?.reconcilesAttachments ? '' : ', and nothing checks again'}`;
  return that.stagingFailed({ ...pair, error: last.error });
}

/** Why the kubelet of a node is not heard at the event `index`, if it is not. */
export function silenceOf(
  subject: OfNode & { justNamed?: true },
  { history }: RunRecord,
  index = Infinity,
): Statement | undefined {
  if (asOf(history.hosts.get(subject.node), index)?.view.state !== 'kubeletRunning')
    return that.kubeletDown(subject);
  return isCutOff(subject.node, history, index) ? that.cutOff(subject) : undefined;
}

function attacherDown({ history }: RunRecord): Statement | undefined {
  return history.sidecars.at(-1)?.view.attacherRunning === false
    ? that.sidecarDown({ sidecar: 'attacher' })
    : undefined;
}

/** Why a claim that should have a disk has none at the event `index`, if anything has gone wrong. */
export function provisioningClause(volume: string, run: RunRecord, index = Infinity): Statement | undefined {
  const error = lastNote(run, 'provision-finished', (note) => note.volume === volume, index)?.error;
  if (error) return that.provisioningFailed({ volume, error });
  return asOf(run.history.controller, index)?.view.running ? undefined : that.controllerDown();
}

/** True if the claim binds late, and the scheduler has picked no node for it by the event `index`. */
export function lacksConsumer(
  volume: string,
  { scenario, config, history }: RunRecord,
  index: number,
): boolean {
  const spec = volumeNamed(scenario, volume);
  return (
    spec !== undefined &&
    awaitsConsumer(spec, config) &&
    asOf(history.claims.get(volume), index)?.view.selectedNode === null
  );
}

/** Why a pod that has a node cannot get from a claim to a disk, if that is so. */
export function unboundClause(
  { volume, claim, phase }: Frame,
  run: RunRecord,
  index = Infinity,
): Statement | undefined {
  if (phase !== 'none' && phase !== 'Pending') return undefined;
  if (claim !== 'pending') return (claim === 'absent' ? that.claimAbsent : that.claimLost)({ volume });
  if (lacksConsumer(volume, run, index))
    return say`${that.noConsumer({ volume })}, which it never does for a pod that names its own`;
  return joined(
    [that.claimUnbound({ volume }), provisioningClause(volume, run, index) ?? []].flat(),
    ', and ',
  );
}

/** What the controller of a workload holds back for at the event `index`. */
export function holdOf(workload: string | null | undefined, { history }: RunRecord, index = Infinity) {
  if (!workload || !asOf(history.controller, index)?.view.running) return undefined;
  const hold = asOf(history.owners.get(workload), index)?.view.hold;
  return hold ? { ...hold, workload } : undefined;
}

/** The other half of a deadlock: the old pod stays for the very pod that waits for its volume. */
export function keptByRollout(
  holder: Pod,
  { pods }: Frame,
  run: RunRecord,
  index?: number,
): Statement | undefined {
  const hold =
    holder.isOutdated && holder.phase === 'active' ? holdOf(holder.workload, run, index) : undefined;
  return hold?.reason === 'new-pod-unready' && pods.some(({ uid }) => uid === hold.uid)
    ? that.ownerHolds(hold)
    : undefined;
}

/** Why a pod has no node at the event `index`, unless the scheduler is about to look at it again. */
export function unscheduledClause({ pod, uid }: Pod, run: RunRecord, index?: number): Statement | undefined {
  // A StatefulSet's pod shares its name with those before it.
  const createdAt = run.history.pods.get(uid)?.[0]?.event?.index ?? -1;
  const note = lastNote(
    run,
    // A settled run can stop just after a pod that is refused for ever has been queued again.
    index === undefined ? ['unschedulable'] : ['unschedulable', 'requeued'],
    (each, event) => each.pod === pod && event.index >= createdAt,
    index,
  );
  if (note?.kind !== 'unschedulable') return undefined;
  const root =
    note.unbound && note.unbound.state !== 'absent' && provisioningClause(note.unbound.volume, run, index);
  return joined([refusalOf(uid, note), root || []].flat(), ', and ');
}

/** Why a volume does not leave the node that holds it, once the run has settled. */
export function holdClause(frame: Frame, node: string, run: RunRecord): Statement {
  const { volume, cloud, desired, pods, controllerRunning } = frame;
  const pair = { volume, node };
  const at = nodeIn(frame, node);
  if (cloud.attachment?.state === 'busy') return that.detachHangs(pair);
  if (!controllerRunning) return say`${that.controllerDown()}, so ${that.neverDetached(pair)}`;
  const holder = pods.find(({ uid }) => desired.some((each) => each.uid === uid && each.node === node));
  if (holder) {
    const holds = that.podHolds({ ...pair, uid: holder.uid, terminating: holder.phase !== 'active' });
    const [silence, kept] = [silenceOf({ node, justNamed: true }, run), keptByRollout(holder, frame, run)];
    if (silence) return say`${holds}, ${silence}`;
    return kept ? say`${holds}, and ${kept}` : holds;
  }
  const down = at?.va?.deleting && attacherDown(run);
  if (down) return say`${down}, so ${that.neverDetached(pair)}`;
  const failures = failuresOf('detach', pair, run);
  if (failures) return that.detachesFail(failures);
  if (!at?.asow) return say`${that.attached(pair)}, and ${that.noRecord(pair)}`;
  if (!at.asow.mountedByNode) return that.neverDetached(pair);
  const root = silenceOf({ node }, run) ?? failedUnmount(pair, run);
  return root ? say`${that.awaitsUnmount(pair)}, because ${root}` : that.awaitsUnmount(pair);
}

function volumeBlocker(frame: Frame, node: string, run: RunRecord): Statement {
  const { volume, cloud, claim, phase } = frame;
  const pair = { volume, node };
  const at = nodeIn(frame, node);
  const unbound = unboundClause(frame, run);
  if (unbound) return unbound;
  const path = at?.kubelet?.device ?? null;
  if (path !== null && run.config.csi) return stagingClause(frame, node, run);
  if (path !== null)
    return pathMismatch(frame, node, path, run) ?? failedUnmount(pair, run) ?? that.deviceMissing(pair);
  if (at?.nodeState === 'missing') return that.nodeDeleted({ node });
  const failures = failuresOf('attach', pair, run);
  if (cloud.attachment && cloud.attachment.node !== node)
    return holdClause(frame, cloud.attachment.node, run);
  if (cloud.attachment?.state === 'busy') return that.detachHangs(pair);
  if (run.history.disks.get(volume)?.at(-1)?.view.isOverLimit) return that.hangsOverLimit(pair);
  if (cloud.attachment?.state === 'attaching' && !failures) return that.attachHangs(pair);
  if (!frame.controllerRunning) return that.controllerDown();
  if (at?.asow?.confirmed) return say`${that.believesAttached(pair)}, but ${that.unlisted(pair)}`;
  if (claim === 'gone' || phase === 'gone') return that.claimLost({ volume });
  if (frame.skipped.some((pod) => pod.node === node)) return that.podSkipped(pair);
  const down = at?.va && attacherDown(run);
  if (down) return down;
  if (failures) return that.attachesFail(failures);
  const believed = frame.nodes.find(({ asow }) => asow?.confirmed);
  return believed ? that.believesAttached({ volume, node: believed.node }) : that.attachNeverFinishes(pair);
}

function lastFrames({ volumes }: Pod, { history }: RunRecord): Frame[] {
  return volumes.flatMap((volume) => history.frames.get(volume)?.at(-1) ?? []);
}

function hostState(node: string, { history }: RunRecord) {
  return history.hosts.get(node)?.at(-1)?.view.state ?? 'off';
}

/** Why nothing takes a pod off a node that is gone. */
export function notEvictedClause(node: string, run: RunRecord): Statement | undefined {
  if (!run.history.controller.at(-1)?.view.running) return that.controllerDown();
  const pace = lastNote(run, 'eviction-pace', ({ nodes }) => nodes.includes(node))?.pace;
  if (pace !== 'cluster-disrupted' && pace !== 'zone-disrupted') return undefined;
  return that.evictionsStopped({ node, everywhere: pace === 'cluster-disrupted' });
}

/** What keeps a pod from running once the run has settled. */
export function podBlocker(pod: Pod, run: RunRecord): Statement | undefined {
  const { uid, node, phase, failure, owner } = pod;
  if (phase !== 'active') {
    if (owner === null && failure) return that.podFailed({ uid, failure });
    if (!run.history.controller.at(-1)?.view.running)
      return say`${that.controllerDown()}, so nothing replaces it`;
    const hold = holdOf(pod.workload, run);
    return hold && that.ownerHolds(hold);
  }
  if (node === null) return unscheduledClause(pod, run);
  const outage = hostState(node, run) === 'off' ? that.instanceOff({ node }) : silenceOf({ node }, run);
  if (outage) return joined([outage, notEvictedClause(node, run) ?? []].flat(), ', and ');
  const frame = lastFrames(pod, run).find((each) => !nodeIn(each, node)?.kubelet?.mounted.includes(uid));
  return frame && volumeBlocker(frame, node, run);
}

/** What keeps the object of a deleted pod once the run has settled. */
export function removalBlocker({ node, volumes }: Pod, run: RunRecord): Statement | undefined {
  if (node === null) return undefined;
  const silence = silenceOf({ node }, run);
  if (silence) return say`${silence}, and cannot confirm that it has stopped`;
  return volumes.map((volume) => failedUnmount({ volume, node }, run)).find(Boolean);
}
