import { asOf, nodeIn } from '../judge/history/history.ts';
import type { RunRecord } from '../judge/history/run-record.ts';
import type { Mount } from '../model/kubelet/host.ts';
import { changesOf, noteOf, type TraceEvent } from '../model/trace.ts';
import { formatSpan, inWords } from '../scenario/text.ts';
import { decisionAt } from './decision-at.ts';

function afterFailedDetach(event: TraceEvent, run: RunRecord): string | undefined {
  const failed = noteOf(event, 'detach-failed');
  const frame = failed && asOf(run.history.frames.get(failed.volume), event.index);
  const entry = frame && nodeIn(frame, failed.node)?.asow;
  if (!entry) return undefined;
  if (entry.confirmed)
    return entry.reported ? `The controller lists it as attached to ${entry.node} again.` : undefined;
  const rival = frame.desired.find(({ node }) => node !== entry.node);
  const opensGuard =
    rival && decisionAt(run, frame.volume, rival.node, event.index)?.passedOver.includes(entry.node);
  return opensGuard
    ? `${entry.node} is now uncertain, which the Multi-Attach guard does not count, so the attach to ${rival.node} goes ahead.`
    : undefined;
}

function afterWrongMount(event: TraceEvent, { config }: RunRecord): string | undefined {
  const wrong = changesOf(event, 'host').flatMap(({ before, after }) =>
    after.mounts.filter(
      ({ volume, disk }) => disk !== volume && before.mounts.every((old) => old.volume !== volume),
    ),
  )[0];
  if (!wrong) return undefined;
  return config.csi
    ? `But the node plugin's path for it leads to the disk of ${wrong.disk}, and nothing checks which disk that is.`
    : `But ${wrong.device} is the disk of ${wrong.disk}.`;
}

function afterNeedlessDetach(event: TraceEvent, { config }: RunRecord): string | undefined {
  const isRefused =
    event.route.about.call === 'DetachVolume' &&
    noteOf(event, 'cloud-served')?.answer.error === 'IncorrectState';
  return isRefused && config.csi && config.on['unpublish-notfound-ok']
    ? 'To the driver that means detached already, so it reports success.'
    : undefined;
}

function afterThrottle(event: TraceEvent, { config }: RunRecord): string | undefined {
  return !config.csi && noteOf(event, 'cloud-served')?.throttled
    ? 'Each refusal also makes the AWS provider hold back its next calls, so the tries can take minutes.'
    : undefined;
}

/** The mount that a Node stops listing as in use in this event, though it is still there. */
export function disownedMount(event: TraceEvent, { history }: RunRecord): Mount | undefined {
  return changesOf(event, 'node-object').flatMap(({ before, after }) =>
    (before.object?.volumesInUse ?? [])
      .filter((volume) => after.object?.volumesInUse.includes(volume) === false)
      .flatMap((volume) => {
        const frame = asOf(history.frames.get(volume), event.index);
        return (frame && nodeIn(frame, after.node)?.mount) ?? [];
      }),
  )[0];
}

function afterDisowning(event: TraceEvent, run: RunRecord): string | undefined {
  const mount = disownedMount(event, run);
  if (!mount) return undefined;
  return mount.pods.length === 0
    ? `But the device of ${mount.volume} is still mounted. A restarted kubelet finds mounts by their pods' directories, and this one has none left.`
    : `But ${mount.volume} is still mounted, and the restarted kubelet does not know that.`;
}

function afterPowerOff(event: TraceEvent, { history }: RunRecord): string | undefined {
  const off = changesOf(event, 'host').find(
    ({ before, after }) => before.state !== 'off' && after.state === 'off',
  );
  if (!off) return undefined;
  const { node, mounts } = off.before;
  const listed = asOf(history.nodes.get(node), event.index)?.view.object?.volumesInUse ?? [];
  const isWanted = (volume: string) =>
    asOf(history.frames.get(volume), event.index - 1)?.nodes.some(
      (at) => at.node === node && at.kubelet?.desired.length,
    );
  const unreported = listed.filter(
    (volume) => mounts.every((mount) => mount.volume !== volume) && !isWanted(volume),
  );
  if (unreported.length > 0)
    return `Its kubelet was done with ${inWords(unreported)}, and had yet to report that.`;
  const held = mounts.flatMap(({ volume, pods }) =>
    pods.some((uid) => asOf(history.pods.get(uid), event.index)?.view.phase === 'terminating')
      ? [volume]
      : [],
  );
  return held.length > 0
    ? `A pod that was still stopping had ${inWords(held)} mounted, so no unmount is reported.`
    : undefined;
}

/** For a failed unpublish, how long the attacher then backs off, if the disk is both detached and deleted in that time. */
export function overtakenBackoffMs(event: TraceEvent, { history, trace }: RunRecord): number | undefined {
  const failed = noteOf(event, 'rpc-finished');
  if (failed?.rpc !== 'unpublish' || !failed.error) return undefined;
  const { volume, node } = failed;
  const attacherAt = (index: number) => {
    const frame = asOf(history.frames.get(volume), index);
    return frame && nodeIn(frame, node)?.attacher;
  };
  let isDetached = false;
  for (let index = event.index; index < trace.events.length; index++) {
    const attacher = attacherAt(index);
    const about = trace.events[index]?.route.about;
    if (!attacher || attacher.state === 'unpublish') break;
    if (attacher.state !== 'backingOff' || about?.volume !== volume) continue;
    isDetached ||= about.kind === 'detach-done';
    if (isDetached && about.kind === 'delete-done') return attacher.backoffMs;
  }
  return undefined;
}

function afterOvertaking(event: TraceEvent, run: RunRecord): string | undefined {
  const backoffMs = overtakenBackoffMs(event, run);
  return backoffMs === undefined
    ? undefined
    : `It backs off for ${formatSpan(backoffMs)} first, and the disk is detached and deleted before it asks again.`;
}

/** What an event sets off that its own story does not tell, and that a chain cannot do without. */
export function remarkOn(event: TraceEvent, run: RunRecord): string | undefined {
  return (
    afterFailedDetach(event, run) ??
    afterWrongMount(event, run) ??
    afterNeedlessDetach(event, run) ??
    afterThrottle(event, run) ??
    afterOvertaking(event, run) ??
    afterDisowning(event, run) ??
    afterPowerOff(event, run)
  );
}
