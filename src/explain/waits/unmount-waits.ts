import { asOf, isCutOff, nodeIn, type Frame, type NodeFrame } from '../../judge/history/history.ts';
import { whenever } from '../../judge/history/stretches.ts';
import { failedUnmount, keptByRollout } from '../../judge/summary/blockers.ts';
import { that, type OfPair } from '../../judge/summary/state-claims.ts';
import { unmountTimerWords } from '../../model/attach-detach/unmount-timer.ts';
import { say, type Statement } from '../../model/statement.ts';
import { once } from './releases.ts';
import { now } from './wait-claims.ts';
import { because, until, whenDue, type Viewpoint, type Wait } from './wait.ts';

/** Why the kubelet of a node does nothing that the cluster would see. Empty if it runs and is heard. */
export function kubeletSilence(view: Viewpoint, node: string): Wait[] {
  const { history } = view.analysis.run;
  const state = asOf(history.hosts.get(node), view.index)?.view.state ?? 'off';
  if (state === 'kubeletRunning') {
    const guard = say`${that.cutOff({ node })}, so its kubelet hears of no change. Its containers go on, and may write.`;
    return isCutOff(node, history, view.index) ? [until(view, guard, once.reconnects({ node }))] : [];
  }
  const guard =
    state === 'off'
      ? say`${that.instanceOff({ node })}, so no kubelet there mounts, unmounts or reports anything.`
      : say`${that.kubeletDown({ node })}, so it neither mounts, unmounts nor reports anything.`;
  return [until(view, guard, once.kubeletStarts({ node }))];
}

/** Why a pod that the controller still counts keeps its volume on a node. */
export function podStillCounts(
  view: Viewpoint,
  frame: Frame,
  at: NodeFrame,
  { uid, deleted }: Frame['desired'][number],
): Wait[] {
  const { config } = view.analysis.run;
  const pair = { volume: frame.volume, node: at.node };
  const object = frame.users.find((pod) => pod.uid === uid);
  const heedsTaint = config.on['out-of-service-taint'];
  const timer = unmountTimerWords(config).name;
  const notStarted =
    heedsTaint && at.asow?.outOfService
      ? `The out-of-service taint skips the ${timer}, but not the wait for the pod`
      : `The ${timer} has not started`;
  const dropped = once.controllerDropsPod({ volume: frame.volume, uid });
  if (!object) {
    const unseen = deleted
      ? 'the controller could not look up its volume then, and counts it until the populator comes round'
      : 'the controller has yet to hear of that';
    return [until(view, say`${notStarted}: ${now.podGone({ uid })}, but ${unseen}.`, dropped)];
  }
  if (object.failure && object.phase === 'failed')
    return [
      until(
        view,
        say`${notStarted}: the controller still counts ${object.pod}, though ${that.podFailed({ uid, failure: object.failure })}.`,
        dropped,
      ),
    ];
  const kept = keptByRollout(object, frame, view.analysis.run, view.index);
  const wait = until(
    view,
    say`${notStarted}: ${now.podExists({ ...pair, uid, terminating: object.phase !== 'active' })}${kept ? say`, and ${kept}` : ''}.`,
    dropped,
    `No timer will remove it. Someone has to delete it, by force if its kubelet is down${heedsTaint ? ', or taint the node out of service once it is off' : ''}.`,
  );
  return [wait, ...kubeletSilence(view, at.node)];
}

/** The timer is only a fallback, so this link is never the one that says the wait is endless. */
function unmountTimer(view: Viewpoint, pair: OfPair, at: NodeFrame): Wait {
  const { history, config, trace } = view.analysis.run;
  const wait = because(say`${that.awaitsUnmount(pair)}, so it does not detach it.`);
  const { name, isUp } = unmountTimerWords(config);
  const onlyIfNotReady = 'a detach only from a node that is not Ready';
  if (config.on['disable-force-detach-on-timeout']) return { ...wait, release: `The ${name} is turned off.` };
  if (at.asow?.unmountWait === 'expired')
    return { ...wait, release: `The ${isUp}, but that forces ${onlyIfNotReady}.` };
  const counting = whenever(
    history.frames.get(pair.volume) ?? [],
    (each) => nodeIn(each, pair.node)?.asow?.unmountWait === 'counting',
  ).find(({ next }) => (next?.event?.index ?? Infinity) > view.index);
  if (!counting || at.asow?.unmountWait !== 'counting') return wait;
  const ending = trace.events[counting.next?.event?.index ?? -1];
  const event =
    (ending?.route.about.kind === 'unmount-wait-expired' && view.analysis.events[ending.index]) || null;
  const expiry = { ...pair, kind: 'timerRunsOut', event };
  const proviso =
    config.on['force-detach-unhealthy-only'] && at.nodeState === 'ready'
      ? `, but it forces ${onlyIfNotReady}`
      : '';
  const when = event
    ? whenDue(view, view.atMs, event.atMs)
    : whenDue(view, counting.fromMs, counting.fromMs + config.ms.maxWaitForUnmount);
  return {
    ...wait,
    release: `Failing that, the ${name} ${event ? 'runs' : 'would run'} out ${when}${proviso}.`,
    event,
    claims: event ? [...wait.claims, expiry] : wait.claims,
  };
}

export function lastUnmountError({ analysis, index }: Viewpoint, pair: OfPair): Statement {
  const failure = failedUnmount(pair, analysis.run, index);
  return failure ? say`: ${failure}` : say``;
}

function unmountRoot(view: Viewpoint, pair: OfPair, at: NodeFrame): Wait {
  const [silence] = kubeletSilence(view, pair.node);
  if (silence) return silence;
  if (at.mount || at.kubelet?.desired.length) {
    const guard = say`${now.kubeletHolds(pair)}${lastUnmountError(view, pair)}.`;
    return until(view, guard, once.unmounted(pair), 'It never finishes unmounting it.');
  }
  const heard = once.controllerSeesUnmount(pair);
  if (at.nodeState === 'missing')
    return until(
      view,
      say`${that.nodeDeleted({ node: pair.node })}, so it reports nothing.`,
      heard,
      'The controller never hears from it.',
    );
  const failure = at.kubelet?.globallyMounted && failedUnmount(pair, view.analysis.run, view.index);
  if (failure) return until(view, say`${failure}.`, heard, 'It stays in volumesInUse.');
  if (at.inUse)
    return until(view, say`${now.unmountUnreported(pair)}.`, heard, 'The controller never hears of it.');
  const doubt =
    view.analysis.run.config.on['trust-first-not-in-use'] || heard.next(view)
      ? 'the controller has not seen that'
      : 'this version believes that only after it has once seen "in use"';
  return until(view, say`${now.notInUse(pair)}, but ${doubt}.`, heard, 'It never takes it for unmounted.');
}

/** Why the controller does not yet take a volume for unmounted. */
export function notUnmounted(view: Viewpoint, { volume }: Frame, at: NodeFrame): Wait[] {
  const pair = { volume, node: at.node };
  return [unmountTimer(view, pair, at), unmountRoot(view, pair, at)];
}
