import { podName } from '../../model/api-server/pod-identity.ts';
import { waitsForUnmount } from '../../model/controller/reconciler-plan.ts';
import { formatSpan } from '../format.ts';
import { asOf, nodeIn, type Frame, type NodeFrame } from '../history.ts';
import { reasonFor } from '../narration/story.ts';
import { noteOf } from '../run-record.ts';
import { whenever } from '../stretches.ts';
import {
  because,
  forEver,
  until,
  untilRetry,
  upcoming,
  whenFrom,
  type Matcher,
  type Viewpoint,
  type Wait,
} from './wait.ts';

function onController({ volume }: Frame): Matcher {
  return (about) => about.actor === 'controller' && about.volume === volume;
}

export function controllerDown(view: Viewpoint): Wait {
  return until(view, 'The controller is down.', 'It starts again', ({ kind }) => kind === 'start-controller');
}

export function kubeletDown(view: Viewpoint, node: string): Wait {
  const guard = `The kubelet on ${node} is down, so it neither mounts, unmounts nor reports anything.`;
  return until(view, guard, 'It is back', (about) => about.kind === 'register-node' && about.node === node);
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

/** The two inner loops of CSI, which go on whatever the controller does. */
function attacherWork(view: Viewpoint, frame: Frame): Wait[] {
  const at = nodeIn(frame, frame.slot.node);
  const { history, config } = view.analysis.run;
  if (!config.csi || !at?.va || (at.va.attached && !at.va.deleting)) return [];
  if (asOf(history.sidecars, view.index)?.view.attacherRunning === false) {
    return [until(view, 'The attacher is down.', 'A new one takes over', ({ kind }) => kind === 'elected')];
  }
  const { attacher, va, node } = at;
  const onAttacher: Matcher = (about) =>
    about.actor === 'attacher' && about.volume === frame.volume && about.node === node;
  const error = va.deleting ? va.detachError : va.attachError;
  if (attacher?.state === 'backingOff' && error) {
    const guard = `The attacher's last call failed, because ${reasonFor(error)}. It backs off for ${formatSpan(attacher.backoffMs)}, on a clock of its own.`;
    return [untilRetry(view, guard, 'It calls again', onAttacher)];
  }
  const isCalling = attacher?.state === 'publish' || attacher?.state === 'unpublish';
  const guard = isCalling
    ? `The attacher waits on the driver's ${attacher.state} call, for up to ${formatSpan(config.csi.callDeadlineMs)}.`
    : 'The attacher is working on the VolumeAttachment.';
  return [untilRetry(view, guard, isCalling ? 'The call ends' : 'Its next step comes', onAttacher)];
}

function runningOperation(view: Viewpoint, frame: Frame): Wait[] {
  const { volume, slot } = frame;
  const guard = `The controller's ${slot.operation} ${slot.operation === 'attach' ? 'to' : 'from'} ${slot.node} is under way, and ${volume} has only one operation slot.`;
  const inAws = [...attacherWork(view, frame), ...cloudWork(view, frame)];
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
  const reason = failure ? `, because ${reasonFor(failure.error)}` : '';
  const guard = `The last ${slot.operation} of ${volume} failed${reason}, and its slot backs off for ${formatSpan(slot.backoffMs)}.`;
  return untilRetry(view, guard, 'The next try is', onController(frame));
}

function slotWaits(view: Viewpoint, frame: Frame, pending: string): Wait[] {
  if (frame.slot.state === 'running') return runningOperation(view, frame);
  if (frame.slot.state === 'backingOff')
    return [backoff(view, frame), ...attacherWork(view, frame), ...cloudWork(view, frame)];
  return [
    until(
      view,
      `Nothing blocks the ${pending} but the reconciler's own pace.`,
      'Its next pass is',
      onController(frame),
    ),
  ];
}

/** Why a pod that the controller still counts keeps its volume on a node. */
function podStillCounts(
  view: Viewpoint,
  frame: Frame,
  at: NodeFrame,
  desired: Frame['desired'][number],
): Wait[] {
  const pod = podName(desired.uid);
  const object = frame.pods.find(({ uid }) => uid === desired.uid);
  const notStarted = 'The six-minute timer has not started';
  if (desired.deleted) {
    const guard = `${notStarted}: ${pod} is gone, but its claim went first, so the controller still counts it.`;
    return [
      until(
        view,
        guard,
        "The populator's next pass drops it",
        ({ kind, volume }) => kind === 'populate' && volume === frame.volume,
      ),
    ];
  }
  const isUpdate: Matcher = (about) =>
    about.actor === 'controller' && about.kind === 'pod-update' && about.pod === pod;
  if (!object)
    return [
      until(
        view,
        `${notStarted}: the controller has yet to hear that ${pod} is gone.`,
        'Its watch delivers that',
        isUpdate,
      ),
    ];
  const standing =
    object.phase === 'active'
      ? `${pod} still exists on ${at.node}`
      : `${pod} still exists on ${at.node}, as Terminating`;
  const leaves: Matcher = (about, event) =>
    isUpdate(about, event) &&
    (about.detail === 'deleted' ||
      (about.detail === 'terminated' && view.analysis.run.config.on['detach-terminated-pods']));
  const wait = until(
    view,
    `${notStarted}: ${standing}.`,
    'The controller sees it go',
    leaves,
    'No timer will remove it. Someone has to delete it, by force if its kubelet is down.',
  );
  return at.host === 'kubeletRunning' ? [wait] : [wait, kubeletDown(view, at.node)];
}

function unmountTimer(view: Viewpoint, frame: Frame, at: NodeFrame, guard: string): Wait {
  const { volume } = frame;
  if (view.analysis.run.config.on['disable-force-detach-on-timeout'])
    return forEver(guard, 'The six-minute timer is turned off.');
  if (at.asow?.unmountWait === 'expired')
    return forEver(
      guard,
      'The six minutes are up, but they force a detach only from a node that is not Ready.',
    );
  const { history, config } = view.analysis.run;
  const counting = whenever(
    history.frames.get(volume) ?? [],
    (each) => nodeIn(each, at.node)?.asow?.unmountWait === 'counting',
  );
  const startedMs =
    counting.find(({ untilMs }) => untilMs === null || untilMs >= view.atMs)?.fromMs ?? view.atMs;
  const event = upcoming(
    view,
    (about) => about.kind === 'unmount-wait-expired' && about.volume === volume && about.node === at.node,
  );
  const release = `Failing that, the six-minute timer runs out ${whenFrom(view, event?.atMs ?? startedMs + config.ms.maxWaitForUnmount)}.`;
  return { guard, release, event: event ?? null, endless: false };
}

function notUnmounted(view: Viewpoint, frame: Frame, at: NodeFrame): Wait[] {
  const { volume } = frame;
  const { node } = at;
  const timer = unmountTimer(
    view,
    frame,
    at,
    `The controller does not detach ${volume} until it sees that ${node} no longer uses it.`,
  );
  if (at.host !== 'kubeletRunning') return [timer, kubeletDown(view, node)];
  if (at.mount || at.kubelet?.desired.length) {
    const unmounts: Matcher = (about, event) =>
      about.volume === volume &&
      about.node === node &&
      about.kind === 'unmount-device' &&
      noteOf(event, 'kubelet-finished')?.error === null;
    return [
      timer,
      until(
        view,
        `The kubelet on ${node} has not let go of ${volume} yet.`,
        'It unmounts the device',
        unmounts,
        'It never finishes unmounting it.',
      ),
    ];
  }
  const isHeard: Matcher = (about) => about.kind === 'node-update' && about.node === node;
  if (at.inUse)
    return [
      timer,
      until(
        view,
        `${volume} is unmounted, but ${node} says so only in its periodic status update.`,
        'The controller hears of it',
        isHeard,
      ),
    ];
  if (
    view.analysis.run.config.on['trust-first-not-in-use'] ||
    upcoming(
      view,
      (about, event) =>
        isHeard(about, event) && view.analysis.events[event.index]?.volumes.includes(volume) === true,
    )
  ) {
    return [
      timer,
      until(
        view,
        `${node} no longer lists ${volume} as in use, but the controller has not seen that.`,
        'It hears from the node',
        isHeard,
      ),
    ];
  }
  return [
    timer,
    because(
      `${node} does not list ${volume} as in use, but this version believes that only after it has once seen "in use".`,
    ),
  ];
}

/** Why a volume has not left the node that AWS or the controller has it on. */
export function detachWaits(view: Viewpoint, frame: Frame, node: string): Wait[] {
  const at = nodeIn(frame, node);
  if (!frame.controllerRunning) return [controllerDown(view)];
  if (frame.slot.state === 'running' && frame.slot.node === node) return runningOperation(view, frame);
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
        'No timer will change that: the sync only ever removes entries.',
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
        'No sync will find it missing, and nothing else checks.',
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
  const holder = aws.attachment?.node;
  if (holder === undefined || holder === at.node) return slotWaits(view, frame, 'attach');
  const behind = detachWaits(view, frame, holder);
  const retry = frame.slot.state === 'backingOff' ? backoff(view, frame) : undefined;
  const refused = retry && behind.every(({ guard }) => guard !== retry.guard) ? [retry] : [];
  return [
    because(`EC2 will not attach ${volume} to ${at.node} while it is attached to ${holder}.`),
    ...refused,
    ...behind,
  ];
}
