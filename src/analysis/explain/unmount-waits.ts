import { podName } from '../../model/api-server/pod-identity.ts';
import { asOf, nodeIn, type Frame, type NodeFrame } from '../history.ts';
import { noteOf } from '../run-record.ts';
import { whenever } from '../stretches.ts';
import {
  because,
  forEver,
  until,
  upcoming,
  whenFrom,
  type Matcher,
  type Viewpoint,
  type Wait,
} from './wait.ts';

export function kubeletDown(view: Viewpoint, node: string): Wait {
  const isOff = asOf(view.analysis.run.history.hosts.get(node), view.index)?.view.state === 'off';
  const guard = isOff
    ? `The instance ${node} is off, so no kubelet there mounts, unmounts or reports anything.`
    : `The kubelet on ${node} is down, so it neither mounts, unmounts nor reports anything.`;
  return until(view, guard, 'It is back', (about) => about.kind === 'register-node' && about.node === node);
}

/** Why a pod that the controller still counts keeps its volume on a node. */
export function podStillCounts(
  view: Viewpoint,
  frame: Frame,
  at: NodeFrame,
  desired: Frame['desired'][number],
): Wait[] {
  const pod = podName(desired.uid);
  const object = frame.pods.find(({ uid }) => uid === desired.uid);
  const heedsTaint = view.analysis.run.config.on['out-of-service-taint'];
  const notStarted =
    heedsTaint && at.asow?.outOfService
      ? 'The out-of-service taint skips the six-minute timer, but not the wait for the pod'
      : 'The six-minute timer has not started';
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
    `No timer will remove it. Someone has to delete it, by force if its kubelet is down${heedsTaint ? ', or taint the node out of service once it is off' : ''}.`,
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
  const proviso =
    config.on['force-detach-unhealthy-only'] && at.nodeState === 'ready'
      ? ', but it forces a detach only from a node that is not Ready'
      : '';
  const release = `Failing that, the six-minute timer runs out ${whenFrom(view, event?.atMs ?? startedMs + config.ms.maxWaitForUnmount)}${proviso}.`;
  return { guard, release, event: event ?? null, endless: false };
}

export function lastUnmountError({ analysis, index }: Viewpoint, volume: string, node: string): string {
  const last = analysis.run.trace.events.findLast(
    (event) =>
      event.index <= index &&
      event.route.about.volume === volume &&
      noteOf(event, 'kubelet-finished')?.node === node,
  );
  const error = last && noteOf(last, 'kubelet-finished')?.error;
  if (error === 'plugin-down') return ': it cannot unmount without the CSI node plugin, which is down';
  return error === 'unmount-failed' ? ': its last unmount failed' : '';
}

/** Why the controller does not yet take a volume for unmounted. */
export function notUnmounted(view: Viewpoint, frame: Frame, at: NodeFrame): Wait[] {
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
        `The kubelet on ${node} has not let go of ${volume} yet${lastUnmountError(view, volume, node)}.`,
        'It unmounts the device',
        unmounts,
        'It never finishes unmounting it.',
      ),
    ];
  }
  const isHeard: Matcher = (about, { index }) => {
    if (about.kind !== 'node-update' || about.node !== node) return false;
    const then = asOf(view.analysis.run.history.frames.get(volume), index);
    const there = then && nodeIn(then, node);
    return there?.inUse === false && there.nodeState !== 'missing';
  };
  if (at.inUse)
    return [
      timer,
      until(
        view,
        `${volume} is unmounted, but ${node} says so only in its periodic status update.`,
        'The controller hears of it',
        isHeard,
        'That update is never sent.',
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
