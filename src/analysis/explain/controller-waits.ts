import { waitsForUnmount } from '../../model/controller/reconciler-plan.ts';
import { formatSpan } from '../format.ts';
import { nodeIn, type Frame, type NodeFrame } from '../history.ts';
import { reasonFor } from '../narration/story.ts';
import { noteOf } from '../run-record.ts';
import { attacherWork, finalizerWaits } from './attacher-waits.ts';
import { notUnmounted, podStillCounts } from './unmount-waits.ts';
import { because, forEver, until, untilRetry, type Matcher, type Viewpoint, type Wait } from './wait.ts';

function onController({ volume }: Frame): Matcher {
  return (about) => about.actor === 'controller' && about.volume === volume;
}

export function controllerDown(view: Viewpoint): Wait {
  return until(view, 'The controller is down.', 'It starts again', ({ kind }) => kind === 'start-controller');
}

/** The attach or detach that EC2 has yet to finish, if there is one. */
function cloudWork(view: Viewpoint, { volume, aws: { attachment } }: Frame): Wait[] {
  if (!attachment || attachment.state === 'attached') return [];
  const finishes: Matcher = ({ kind, volume: subject }, event) =>
    subject === volume &&
    (kind === 'attach-done' || kind === 'detach-done') &&
    view.analysis.events[event.index]?.tone !== 'failure';
  const holds = attachment.state === 'busy' ? `, because ${attachment.node} still has the device open` : '';
  const guard = `In AWS ${volume} is ${attachment.state}${holds}. Kubernetes can only poll.`;
  return [
    until(
      view,
      guard,
      'EC2 finishes',
      finishes,
      'EC2 has no time limit for that, and the request cannot be taken back.',
    ),
  ];
}

function runningOperation(view: Viewpoint, frame: Frame): Wait[] {
  const { volume, slot } = frame;
  const guard = `The controller's ${slot.operation} ${slot.operation === 'attach' ? 'to' : 'from'} ${slot.node} is under way, and ${volume} has only one operation slot.`;
  const inAws = [...attacherWork(view, frame, slot.node), ...cloudWork(view, frame)];
  return inAws.length > 0
    ? [because(guard), ...inAws]
    : [untilRetry(view, guard, 'Its next step comes', onController(frame))];
}

function backoff(view: Viewpoint, frame: Frame): Wait {
  const { volume, slot } = frame;
  const failure = view.analysis.run.trace.events
    .slice(0, view.index + 1)
    .flatMap((event) =>
      event.route.about.volume === volume
        ? (noteOf(event, 'attach-failed') ?? noteOf(event, 'detach-failed') ?? [])
        : [],
    )
    .at(-1);
  const va = nodeIn(frame, slot.node)?.va;
  const saved = slot.operation === 'attach' ? va?.attachError : va?.detachError;
  const pause = `backs off for ${formatSpan(slot.backoffMs)}`;
  let guard = `The last ${slot.operation} of ${volume} failed${failure ? `, because ${reasonFor(failure.error)}` : ''}, and its slot ${pause}.`;
  if (slot.operation === 'attach' && va?.attached && !va.deleting)
    guard = `The VolumeAttachment already says attached, but after its earlier failures the controller ${pause} before it looks.`;
  else if (saved && saved === failure?.error)
    guard = `The controller's ${slot.operation} failed on the error saved in the VolumeAttachment, and ${pause}. Its retries only read that object again, and never reach EC2.`;
  return untilRetry(
    view,
    guard,
    'The next try is',
    (about) => about.actor === 'controller' && about.volume === volume && about.kind !== 'va-update',
  );
}

function slotWaits(view: Viewpoint, frame: Frame, pending: string): Wait[] {
  if (frame.slot.state === 'running') return runningOperation(view, frame);
  if (frame.slot.state === 'backingOff')
    return [backoff(view, frame), ...attacherWork(view, frame, frame.slot.node), ...cloudWork(view, frame)];
  return [
    until(
      view,
      `Nothing blocks the ${pending} but the reconciler's own pace.`,
      'Its next pass is',
      onController(frame),
    ),
  ];
}

/** Why a volume has not left the node that AWS or the controller has it on. */
export function detachWaits(view: Viewpoint, frame: Frame, node: string): Wait[] {
  const at = nodeIn(frame, node);
  if (!frame.controllerRunning) return [controllerDown(view)];
  if (frame.slot.state === 'running' && frame.slot.node === node) return runningOperation(view, frame);
  const { csi } = view.analysis.run.config;
  const isElsewhere = frame.slot.node !== node || frame.slot.state !== 'backingOff';
  if (at?.va?.deleting && isElsewhere)
    return [...finalizerWaits(view, frame, node), ...cloudWork(view, frame)];
  if (!at?.asow) {
    const guard = `${frame.volume} is attached to ${node}, but the controller has no entry for that, so it sees nothing to detach.`;
    const learns: Matcher = (_, event) =>
      (noteOf(event, 'attach-failed')?.holder?.node === node ||
        noteOf(event, 'asow-restored')?.node === node) &&
      view.analysis.events[event.index]?.volumes.includes(frame.volume) === true;
    return [
      until(
        view,
        guard,
        'It finds out',
        learns,
        csi
          ? 'No timer will change that: nothing compares EC2 with the VolumeAttachments, and the driver never detaches from another holder.'
          : 'No timer will change that: the sync only ever removes entries.',
      ),
    ];
  }
  const desired = frame.desired.find((pod) => pod.node === node);
  if (desired) return podStillCounts(view, frame, at, desired);
  return waitsForUnmount(at.asow, view.analysis.run.config)
    ? notUnmounted(view, frame, at)
    : slotWaits(view, frame, 'detach');
}

function believedAttached(view: Viewpoint, frame: Frame, at: NodeFrame): Wait[] {
  const { volume, aws, slot } = frame;
  if (slot.state === 'running') return runningOperation(view, frame);
  if (aws.attachment?.node !== at.node) {
    const guard = `The controller believes that ${volume} is already attached to ${at.node}, so it does not attach it.`;
    const syncDrops: Matcher = (_, event) => noteOf(event, 'sync-dropped')?.volume === volume;
    return [
      until(
        view,
        guard,
        'The periodic sync finds it missing',
        syncDrops,
        view.analysis.run.config.csi && at.va
          ? 'The sync reads only the VolumeAttachment, and nothing checks that against EC2.'
          : 'No sync will find it missing, and nothing else checks.',
      ),
    ];
  }
  const publishes: Matcher = (about) => about.kind === 'volumes-attached' && about.node === at.node;
  if (at.asow?.reported)
    return [
      until(
        view,
        `The controller has yet to write ${volume} into the status of ${at.node}.`,
        'It is written',
        publishes,
      ),
    ];
  return [
    forEver(
      `The controller took ${volume} out of node status for a detach that it then gave up, and does not put it back.`,
    ),
  ];
}

/** Why the controller has not attached a volume to a node and said so. */
export function attachWaits(view: Viewpoint, frame: Frame, at: NodeFrame): Wait[] {
  const { volume, aws, nodes, desired } = frame;
  if (!frame.controllerRunning) return [controllerDown(view)];
  if (at.asow?.confirmed) return believedAttached(view, frame, at);
  if (desired.every(({ node }) => node !== at.node)) {
    if (frame.claim === 'gone' || frame.phase === 'gone')
      return [
        forEver(
          `The claim or PV of ${volume} is gone, so the controller cannot tell which volume the pod wants.`,
        ),
      ];
    return [
      until(
        view,
        'The controller has not seen the pod yet.',
        'Its watch delivers it',
        (about) => about.actor === 'controller' && about.kind === 'pod-update' && about.detail === 'added',
      ),
    ];
  }
  const believed = nodes.find(({ asow }) => asow?.confirmed);
  if (believed && view.analysis.run.config.on['multi-attach-guard']) {
    return [
      because(
        `The Multi-Attach guard holds the attach back: the controller has ${volume} as attached to ${believed.node}.`,
      ),
      ...detachWaits(view, frame, believed.node),
    ];
  }
  const { on } = view.analysis.run.config;
  const uncertain = on['multi-attach-guard'] && nodes.find(({ asow, node }) => asow && node !== at.node);
  if (uncertain && on['uncertain-blocks-attach']) {
    return [
      because(
        `The Multi-Attach guard holds the attach back: ${volume} may still be attached to ${uncertain.node}.`,
      ),
      ...detachWaits(view, frame, uncertain.node),
    ];
  }
  const holder = aws.attachment?.node;
  if (holder === undefined || holder === at.node) {
    const own = frame.slot.node === at.node ? [] : attacherWork(view, frame, at.node);
    return [...own, ...slotWaits(view, frame, 'attach')];
  }
  const behind = detachWaits(view, frame, holder);
  const retry = frame.slot.state === 'backingOff' ? [backoff(view, frame)] : [];
  const refused = [...retry, ...attacherWork(view, frame, at.node)].filter((wait) =>
    behind.every(({ guard }) => guard !== wait.guard),
  );
  const unguarded =
    uncertain && uncertain.node === holder
      ? ` The Multi-Attach guard does not hold it back, since ${holder} is only uncertain.`
      : '';
  return [
    because(`EC2 will not attach ${volume} to ${at.node} while it is attached to ${holder}.${unguarded}`),
    ...refused,
    ...behind,
  ];
}
