import { asOf, type Frame, type Since } from '../../judge/history/history.ts';
import type { Position } from '../../judge/history/position.ts';
import { lacksConsumer, provisioningClause, refusedDelete } from '../../judge/summary/blockers.ts';
import { that } from '../../judge/summary/state-claims.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { isDeleted } from '../../model/api-server/claim.ts';
import type { ViewOf } from '../../model/components.ts';
import { say } from '../../model/statement.ts';
import { allVolumes } from '../../scenario/inventory.ts';
import type { VolumeSpec } from '../../scenario/types.ts';
import { sidecarDown } from './attacher-waits.ts';
import { attachWaits, cloudWork, controllerDown, detachWaits } from './controller-waits.ts';
import { drainWaits, rolloutWaits } from './disruption-waits.ts';
import { removalWaits, startWaits } from './pod-waits.ts';
import { once } from './releases.ts';
import { now } from './wait-claims.ts';
import { because, forEver, until, untilRetry, whenFrom, type Viewpoint, type Wait } from './wait.ts';

export interface Waiter {
  readonly kind: 'pod' | 'volume' | 'node' | 'workload';
  readonly name: string;
  /** What it is doing or waiting for, in a few words. */
  readonly status: string;
  /** From what blocks it directly down to the root. Empty if it waits for nothing. */
  readonly waits: readonly Wait[];
}

interface Status {
  readonly status: string;
  readonly waits?: (view: Viewpoint) => Wait[];
}

function podStatus({ run: { history } }: Analysis, pod: ViewOf<'pod'>, index: number): Status {
  const { uid, node, phase, running, hasRun, volumes } = pod;
  const frames = () => volumes.flatMap((volume) => asOf(history.frames.get(volume), index) ?? []);
  if (phase === 'gone') return { status: 'Gone' };
  if (phase === 'failed') return { status: `Failed on ${node}` };
  if (phase !== 'active')
    return { status: 'Terminating', waits: (view) => removalWaits(view, pod, frames()) };
  if (asOf(history.hosts.get(node ?? ''), index)?.view.containers.includes(uid))
    return { status: `Running on ${node}` };
  const down = running ? `Listed as Running on ${node}, but down` : `Down on ${node}`;
  const starting = hasRun ? down : `ContainerCreating on ${node}`;
  return { status: node === null ? 'Pending' : starting, waits: (view) => startWaits(view, pod, frames()) };
}

function deletionWaits(view: Viewpoint, frame: Frame): Wait[] {
  const { volume, cloud, claim, phase, users: pods } = frame;
  if (cloud.state === 'deleting')
    return [
      until(
        view,
        say`${view.analysis.run.config.cloud.storage} is deleting the disk.`,
        once.diskGoes({ volume }),
      ),
    ];
  if (claim === 'terminating' && pods[0]) {
    const guard = say`The claim's protection finalizer stays while a pod uses it, as ${now.podUsesClaim({ volume, uid: pods[0].uid })}.`;
    return [until(view, guard, once.claimGoes({ volume }))];
  }
  if (phase === 'gone')
    return [
      forEver(
        say`${that.pvGone({ volume })}, and only a PV leads to the deletion of its disk.`,
        'No retry can change that.',
      ),
      ...(cloud.attachment ? detachWaits(view, frame, cloud.attachment.node) : []),
    ];
  if (phase === 'none' && claim === 'gone')
    return [
      until(
        view,
        say`${that.noPv({ volume })}, and only a PV would lead to its deletion.`,
        once.diskGoes({ volume }),
      ),
    ];
  const { config } = view.analysis.run;
  if (!frame.controllerRunning && !(config.csi && phase === 'Released')) return [controllerDown(view)];
  if (claim === 'terminating')
    return [
      until(
        view,
        say`No pod uses the claim, but it still has its protection finalizer.`,
        once.claimGoes({ volume }),
      ),
    ];
  const down = sidecarDown(view, 'provisioner');
  if (down) return [down];
  const tries = once.deleterActs({ volume });
  const holder = cloud.attachment?.node;
  if (holder !== undefined) {
    const guard = say`The disk cannot be deleted while ${that.attached({ volume, node: holder })}, and deleting never detaches.`;
    return [untilRetry(view, guard, tries), ...detachWaits(view, frame, holder)];
  }
  const named = config.on['delete-waits-for-va'] ? frame.nodes.find(({ va }) => va) : undefined;
  if (!named) {
    const refused = refusedDelete(volume, view.analysis.run, view.index);
    const rest = refused ? say`but ${refused}` : 'and is yet to be deleted';
    return [
      untilRetry(
        view,
        say`${now.diskFree({ volume })}, ${rest}.`,
        once.deleteIsCalled({ volume }, view.analysis.run.config.cloud.storage),
      ),
    ];
  }
  const guard = say`The provisioner does not delete a disk that has a VolumeAttachment.`;
  return [untilRetry(view, guard, tries), ...detachWaits(view, frame, named.node)];
}

function provisioningWaits(view: Viewpoint, volume: string): Wait[] {
  const { run } = view.analysis;
  const binds = once.claimBinds({ volume });
  if (lacksConsumer(volume, run, view.index))
    return [
      until(
        view,
        say`${that.noConsumer({ volume })} for its first consumer.`,
        binds,
        'No disk is made until then.',
      ),
    ];
  const root = provisioningClause(volume, run, view.index);
  return [until(view, say`${that.claimUnbound({ volume })}${root ? say`, and ${root}` : ' yet'}.`, binds)];
}

function volumeStatus(frame: Frame, spec: VolumeSpec): Status {
  const { cloud, pods, nodes, claim } = frame;
  if (claim === 'pending')
    return { status: 'To be provisioned', waits: (view) => provisioningWaits(view, frame.volume) };
  if (cloud.state === 'absent') return { status: 'No disk' };
  if (cloud.state === 'deleted') {
    const left = nodes.find(({ va }) => va);
    if (!left) return { status: 'Deleted' };
    return {
      status: 'Deleted, but still has a VolumeAttachment',
      waits: (view) => detachWaits(view, frame, left.node),
    };
  }
  if (isDeleted(claim) && spec.reclaimPolicy === 'Delete')
    return { status: 'To be deleted', waits: (view) => deletionWaits(view, frame) };
  // To a controller that has passed over the pod, an attachment that it knows of is one to undo.
  const wanted = nodes.filter(
    ({ node, asow }) =>
      pods.some((pod) => pod.node === node && pod.phase === 'active') &&
      !(asow && frame.skipped.some((pod) => pod.node === node)),
  );
  const missing = wanted.find(({ node, published }) => published === null || cloud.attachment?.node !== node);
  if (missing)
    return {
      status: `To be attached to ${missing.node}`,
      waits: (view) => attachWaits(view, frame, missing),
    };
  const holder = cloud.attachment?.node ?? nodes.find(({ asow }) => asow)?.node;
  if (holder === undefined) return { status: 'Available' };
  if (wanted.length > 0 && cloud.attachment?.state !== 'attached') {
    const change = cloud.attachment?.state === 'attaching' ? 'attached to' : 'detached from';
    return { status: `Being ${change} ${holder}`, waits: (view) => cloudWork(view, frame) };
  }
  if (wanted.length > 0) return { status: `Attached to ${holder}` };
  const cause =
    frame.skipped.some(({ node }) => node === holder) && spec.migrated
      ? [because(say`${that.podSkipped({ volume: frame.volume, node: holder })}.`)]
      : [];
  return {
    status: `To be detached from ${holder}`,
    waits: (view) => [...cause, ...detachWaits(view, frame, holder)],
  };
}

/**
 * A link that nothing releases does not make the wait endless: the pod may be deleted, or a timer may find a way
 * round. `end` is the event at which the waiter's status changes. A run that met its limit shows no "never" at all.
 */
function withTrueEnding(view: Viewpoint, waits: readonly Wait[], end: RunEvent | undefined): Wait[] {
  const isSettled = view.analysis.run.trace.ending === 'settled';
  return waits.map((wait) => {
    if (!wait.endless || (isSettled && !end)) return wait;
    const release = end
      ? `The wait ends in another way, with “${end.label}” ${whenFrom(view, end.atMs)}.`
      : 'That has not changed when the run meets its limit.';
    return { ...wait, release, event: end ?? null, endless: false };
  });
}

/** `changes` are the indexes of the later events that may change the waiter's status. */
function waiter(
  view: Viewpoint,
  subject: Pick<Waiter, 'kind' | 'name'>,
  changes: readonly number[],
  statusAt: (index: number) => Status,
): Waiter {
  const { status, waits } = statusAt(view.index);
  const links = waits?.(view) ?? [];
  const endsAt = links.some(({ endless }) => endless)
    ? changes.find((index) => statusAt(index).status !== status)
    : undefined;
  return { ...subject, status, waits: withTrueEnding(view, links, view.analysis.events[endsAt ?? -1]) };
}

/** Every pod, volume, drain and rollout at one place in a run, with what it waits for. Those that wait come first. */
export function waitersAt(analysis: Analysis, position: Position): Waiter[] {
  const view = { analysis, ...position };
  const { pods, frames, hosts, drains, rollouts } = analysis.run.history;
  const later = (moments: readonly Since[]) =>
    moments.flatMap(({ event }) => (event && event.index > position.index ? [event.index] : []));
  const podWaiters = [...pods.values()].flatMap((life) => {
    const pod = asOf(life, position.index)?.view;
    if (!pod || pod.phase === 'gone') return [];
    const changes = later([...life, ...(hosts.get(pod.node ?? '') ?? [])]).toSorted((a, b) => a - b);
    return [
      waiter(view, { kind: 'pod', name: pod.pod }, changes, (index) =>
        podStatus(analysis, asOf(life, index)?.view ?? pod, index),
      ),
    ];
  });
  const volumeWaiters = allVolumes(analysis.scenario).flatMap((spec) => {
    const { name } = spec;
    const own = frames.get(name) ?? [];
    const frame = asOf(own, position.index);
    if (!frame) return [];
    const byIndex = new Map(own.map((each) => [each.event?.index, each]));
    return [
      waiter(view, { kind: 'volume', name }, later(own), (index) =>
        volumeStatus(byIndex.get(index) ?? frame, spec),
      ),
    ];
  });
  const drainWaiters = [...drains.values()].flatMap((changes) => {
    const drain = asOf(changes, position.index)?.view;
    if (!drain?.step) return [];
    return waiter(view, { kind: 'node', name: drain.node }, later(changes), (index) => {
      const { by, step } = asOf(changes, index)?.view ?? drain;
      const status = by === 'kubectl' ? 'Being drained' : 'Being removed by Karpenter';
      return step ? { status, waits: (at) => drainWaits(at, drain) } : { status: 'Drained' };
    });
  });
  const rolloutWaiters = [...rollouts].flatMap(([name, changes]) => {
    const statusAt = (index: number): Status =>
      asOf(changes, index)?.view.isProgressing
        ? { status: 'Rolling out', waits: (at) => rolloutWaits(at, name) }
        : { status: 'Rolled out' };
    return statusAt(position.index).waits
      ? waiter(view, { kind: 'workload', name }, later(changes), statusAt)
      : [];
  });
  return [...podWaiters, ...drainWaiters, ...rolloutWaiters, ...volumeWaiters].toSorted(
    (a, b) => Number(b.waits.length > 0) - Number(a.waits.length > 0),
  );
}
