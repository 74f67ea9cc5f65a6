import type { ViewOf } from '../../model/views.ts';
import { stagingClause } from '../blockers.ts';
import { formatSpan } from '../format.ts';
import { asOf, nodeIn, type Frame, type NodeFrame } from '../history.ts';
import type { Position } from '../position.ts';
import { noteOf } from '../run-record.ts';
import type { Analysis } from '../types.ts';
import { pathMismatch } from '../volume-findings.ts';
import { attachWaits, controllerDown, detachWaits } from './controller-waits.ts';
import { kubeletDown, lastUnmountError } from './unmount-waits.ts';
import { because, forEver, until, untilRetry, type Matcher, type Viewpoint, type Wait } from './wait.ts';

export interface Waiter {
  readonly kind: 'pod' | 'volume';
  readonly name: string;
  /** What it is doing or waiting for, in a few words. */
  readonly status: string;
  /** From what blocks it directly down to the root. Empty if it waits for nothing. */
  readonly waits: readonly Wait[];
}

type Pod = ViewOf<'pod'>;

function onKubelet({ volume }: Frame, { node }: NodeFrame): Matcher {
  return (about) => about.actor === 'kubelet' && about.volume === volume && about.node === node;
}

function deviceWaits(view: Viewpoint, frame: Frame, at: NodeFrame, path: string): Wait[] {
  const { volume } = frame;
  const mounts: Matcher = (about, event) => {
    const finished = onKubelet(frame, at)(about, event) ? noteOf(event, 'kubelet-finished') : undefined;
    return finished?.operation === 'mount' && finished.error === null;
  };
  if (view.analysis.run.config.csi) {
    const guard = `On ${at.node}, ${stagingClause(frame, at.node, view.analysis.run, view.index)}.`;
    return [
      until(
        view,
        guard,
        'It mounts',
        mounts,
        'The kubelet keeps trying, and no timer will change the answer.',
      ),
    ];
  }
  const isStale = view.analysis.findings.some(
    ({ kind, volume: subject, node, fromMs, untilMs }) =>
      kind === 'stale-device-path' &&
      subject === volume &&
      node === at.node &&
      fromMs <= view.atMs &&
      view.atMs < (untilMs ?? Infinity),
  );
  if (isStale) {
    const clause = pathMismatch(frame, at.node, path);
    const otherwise =
      'Its ten-minute timeout only starts the same wait again: the kubelet reads the path from node status just once.';
    return [until(view, `For ${volume}, ${clause}.`, 'It mounts', mounts, otherwise)];
  }
  const guard =
    at.device === 'appearing'
      ? `${volume} is attached, but its device has not appeared in the guest.`
      : `The kubelet has the path of ${volume}, and is finding and mounting the device.`;
  return [until(view, guard, 'It mounts', mounts)];
}

function mountWaits(view: Viewpoint, frame: Frame, at: NodeFrame, { uid, pod }: Pod): Wait[] {
  const { volume } = frame;
  const { kubelet, node } = at;
  if (!kubelet?.desired.includes(uid)) {
    return [
      until(
        view,
        `The kubelet on ${node} has not seen ${pod} yet.`,
        'Its watch delivers it',
        (about) => about.actor === 'kubelet' && about.pod === pod,
      ),
    ];
  }
  if (kubelet.device !== null) return deviceWaits(view, frame, at, kubelet.device);
  const waits: Wait[] = [];
  if (!kubelet.reportedInUse) {
    const guard = `The kubelet may not mount ${volume} before it has listed it in volumesInUse.`;
    waits.push(
      until(
        view,
        guard,
        'Its periodic status update is written',
        (about) => about.kind === 'status-updated' && about.node === node,
      ),
    );
  }
  if (at.nodeState === 'missing')
    return [
      forEver(`The Node ${node} is deleted, so its kubelet can neither report ${volume} nor read its path.`),
    ];
  if (at.published === null) {
    return [
      ...waits,
      because(`The kubelet may not mount ${volume} until the Node ${node} lists it in volumesAttached.`),
      ...attachWaits(view, frame, at),
    ];
  }
  const pause =
    kubelet.slot.state === 'backingOff'
      ? `after its earlier tries the kubelet backs off for ${formatSpan(at.kubeletBackoffMs)}`
      : 'the kubelet has yet to read it';
  return [
    ...waits,
    untilRetry(view, `Node status lists ${volume}, but ${pause}.`, 'It looks again', onKubelet(frame, at)),
  ];
}

function startWaits(view: Viewpoint, pod: Pod, frames: readonly Frame[]): Wait[] {
  const { node, uid } = pod;
  const isStatus: Matcher = (about) => about.kind === 'pod-status' && about.pod === pod.pod;
  if (node === null) {
    const lost = frames.find(({ claim, phase }) => claim !== 'bound' || phase === 'gone');
    if (lost) return [forEver(`The claim or PV of ${lost.volume} is deleted, so the pod is not scheduled.`)];
    return [
      until(
        view,
        'It has no node yet.',
        'A kubelet gets it',
        (about) => about.actor === 'kubelet' && about.pod === pod.pod,
        'No node that could take it ever becomes Ready.',
      ),
    ];
  }
  if (asOf(view.analysis.run.history.hosts.get(node), view.index)?.view.state !== 'kubeletRunning')
    return [kubeletDown(view, node)];
  const waits = frames.flatMap((frame) => {
    const at = nodeIn(frame, node);
    return at && !at.kubelet?.mounted.includes(uid) ? mountWaits(view, frame, at, pod) : [];
  });
  return waits.length > 0
    ? waits
    : [until(view, 'Its volumes are mounted, and its containers are starting.', 'They run', isStatus)];
}

function removalWaits(view: Viewpoint, { pod, node, running }: Pod, frames: readonly Frame[]): Wait[] {
  const isRemoved: Matcher = (about) =>
    about.kind === 'delete-pod' && about.pod === pod && about.detail !== 'evict';
  const mounted = frames.find((frame) => nodeIn(frame, node)?.mount?.pods.length);
  const isUp =
    asOf(view.analysis.run.history.hosts.get(node ?? ''), view.index)?.view.state === 'kubeletRunning';
  const task =
    running || !mounted
      ? 'has confirmed that its containers have stopped'
      : `has unmounted ${mounted.volume}${lastUnmountError(view, mounted.volume, node ?? '')}`;
  const wait = until(
    view,
    `The Pod object stays until its kubelet ${task}.`,
    'It is removed',
    isRemoved,
    isUp
      ? 'No timer will remove it. A force-delete would remove the object, and leave the mount.'
      : 'No timer will remove it. Someone has to force-delete it.',
  );
  return isUp ? [wait] : [wait, kubeletDown(view, node ?? '')];
}

function podWaiter(view: Viewpoint, pod: Pod): Waiter {
  const frames = pod.volumes.flatMap(
    (volume) => asOf(view.analysis.run.history.frames.get(volume), view.index) ?? [],
  );
  const waiter = { kind: 'pod', name: pod.pod } as const;
  if (pod.phase !== 'active')
    return { ...waiter, status: 'Terminating', waits: removalWaits(view, pod, frames) };
  if (pod.running) return { ...waiter, status: `Running on ${pod.node}`, waits: [] };
  return {
    ...waiter,
    status: pod.node === null ? 'Pending' : `ContainerCreating on ${pod.node}`,
    waits: startWaits(view, pod, frames),
  };
}

function deletionWaits(view: Viewpoint, frame: Frame): Wait[] {
  const { volume, aws, claim, phase, pods } = frame;
  if (aws.state === 'deleting')
    return [
      until(
        view,
        'EC2 is deleting the disk.',
        'It is gone',
        (about) => about.kind === 'delete-done' && about.volume === volume,
      ),
    ];
  if (!frame.controllerRunning) return [controllerDown(view)];
  if (claim === 'terminating') {
    const guard = `The claim's protection finalizer stays while a pod uses it${pods[0] ? `, as ${pods[0].pod} does` : ''}.`;
    return [
      until(
        view,
        guard,
        'It comes off',
        (about) => about.kind === 'release-claim' && about.volume === volume,
      ),
    ];
  }
  if (phase === 'gone')
    return [forEver('The PV went before the disk, so no controller knows of the disk any more.')];
  const tries: Matcher = (about) =>
    (about.actor === 'pv-controller' || about.actor === 'provisioner') && about.volume === volume;
  const named = frame.nodes.find(({ va }) => va);
  if (named && !aws.attachment && view.analysis.run.config.on['delete-waits-for-va']) {
    return [
      untilRetry(
        view,
        'The provisioner does not delete a disk that has a VolumeAttachment.',
        'It tries again',
        tries,
      ),
      ...detachWaits(view, frame, named.node),
    ];
  }
  if (!aws.attachment)
    return [
      untilRetry(
        view,
        'The disk is free, and waits for the next try to delete it.',
        'Its next step comes',
        tries,
      ),
    ];
  const guard = `The disk cannot be deleted while it is attached to ${aws.attachment.node}, and deleting never detaches.`;
  return [untilRetry(view, guard, 'It tries again', tries), ...detachWaits(view, frame, aws.attachment.node)];
}

function volumeWaiter(view: Viewpoint, frame: Frame): Waiter {
  const { volume, aws, pods, nodes } = frame;
  const waiter = { kind: 'volume', name: volume } as const;
  const isDoomed = view.analysis.scenario.volumes.some(
    ({ name, reclaimPolicy }) => name === volume && reclaimPolicy === 'Delete',
  );
  if (aws.state === 'deleted') {
    const left = nodes.find(({ va }) => va);
    return left
      ? {
          ...waiter,
          status: 'Deleted, but still has a VolumeAttachment',
          waits: detachWaits(view, frame, left.node),
        }
      : { ...waiter, status: 'Deleted', waits: [] };
  }
  if (frame.claim !== 'bound' && isDoomed)
    return { ...waiter, status: 'To be deleted', waits: deletionWaits(view, frame) };
  const wanted = nodes.filter(({ node }) => pods.some((pod) => pod.node === node && pod.phase === 'active'));
  const missing = wanted.find(({ node, published }) => published === null || aws.attachment?.node !== node);
  if (missing)
    return {
      ...waiter,
      status: `To be attached to ${missing.node}`,
      waits: attachWaits(view, frame, missing),
    };
  const holder = aws.attachment?.node ?? nodes.find(({ asow }) => asow)?.node;
  if (holder === undefined) return { ...waiter, status: 'Available', waits: [] };
  if (wanted.length > 0) return { ...waiter, status: `Attached to ${holder}`, waits: [] };
  return { ...waiter, status: `To be detached from ${holder}`, waits: detachWaits(view, frame, holder) };
}

/** Every pod and volume at one place in a run, with what it waits for. Those that wait come first. */
export function waitersAt(analysis: Analysis, position: Position): Waiter[] {
  const view = { analysis, ...position };
  const { pods, frames } = analysis.run.history;
  return [
    ...[...pods.values()].flatMap((changes) => {
      const pod = asOf(changes, position.index)?.view;
      return pod && pod.phase !== 'gone' ? [podWaiter(view, pod)] : [];
    }),
    ...[...frames.values()].flatMap((each) => {
      const frame = asOf(each, position.index);
      return frame ? [volumeWaiter(view, frame)] : [];
    }),
  ].toSorted((a, b) => Number(b.waits.length > 0) - Number(a.waits.length > 0));
}
