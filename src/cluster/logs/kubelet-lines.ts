import { nodeIn } from '../../judge/history/history.ts';
import type { OfPair } from '../../judge/summary/state-claims.ts';
import { toKubelet } from '../../model/kubelet/addresses.ts';
import { KUBELET } from '../../model/kubelet/messages.ts';
import type { KubeletError } from '../../model/kubelet/mount-operation.ts';
import { CAUTIONS } from '../../model/log/cautions.ts';
import { GAP, type LogMessage } from '../../model/log/message.ts';
import { KUBELET_LOG } from '../../model/log/phrases.ts';
import { noteOf, type NoteOf } from '../../model/trace.ts';
import { allNodes } from '../../scenario/inventory.ts';
import { cloudLinesOf } from './clouds.ts';
import { csiMountError } from './csi/csi-lines.ts';
import { deliveriesTo } from './deliveries.ts';
import { Logger, podKey, type Values, type Writers } from './logger.ts';

const say = KUBELET.messages;

type Job = OfPair & { readonly uid: string; readonly device: string };

function isAt(job: Job, log: Logger): boolean {
  const attachment = log.attachment(job);
  // With CSI the node status carries no path.
  return attachment !== null && (log.run.config.csi !== null || attachment.device === job.device);
}

/** The volume's name in the pod, which a mount found on disk may have lost. */
function outerName({ volume, node, uid }: Job, log: Logger): string {
  const frame = log.frame(volume, log.event.cause ?? log.event);
  return frame && nodeIn(frame, node)?.kubelet?.leftover.includes(uid) ? GAP : volume;
}

/** With CSI the first mount leaves the name of the VolumeAttachment as the path. */
function cachedPath(job: Job, log: Logger): string {
  const isSecondMount = log.run.config.csi && log.onNode(job)?.kubelet?.mounted.length;
  return isSecondMount ? log.ids.attachment(job.volume, job.node) : job.device;
}

function inTreeError(job: Job, error: KubeletError, log: Logger): string {
  const { device } = cloudLinesOf(log);
  const failedAt = (step: string, text: string) =>
    log.text(say.mountFailed, { ...job, step: `MountVolume.${step}`, error: text });
  if (error === 'not-reported-in-use') return log.text(say.notReportedInUse, job);
  if (error === 'not-in-node-status') return log.text(say.notInNodeStatus, job);
  if (error === 'device-timeout') return failedAt('WaitForAttach', log.text(device.notFound, job));
  if (error === 'empty-device-path') return failedAt('WaitForAttach', log.text(device.emptyPath, job));
  if (error === 'still-referenced') return log.text(say.stillReferenced, job);
  if (error === 'device-open') return log.text(say.deviceOpen, job);
  return error === 'device-vanished' ? failedAt('MountDevice', GAP) : GAP;
}

function failed(job: NoteOf<'kubelet-finished'>, error: KubeletError, log: Logger): void {
  const failure = log.run.config.csi && csiMountError(job, error, log);
  if (!failure)
    return log.writeFailure(KUBELET_LOG, job, { text: inTreeError(job, error, log), caution: null });
  const { operation } = job;
  const { caution } = failure;
  const values = {
    ...job,
    step: `MountVolume.${error.startsWith('va-') ? 'WaitForAttach' : 'MountDevice'}`,
    outer: outerName(job, log),
    error: failure.text,
  };
  const message =
    operation === 'mount'
      ? say.mountFailed
      : operation === 'unmount'
        ? say.unmountFailed
        : say.unmountDeviceFailed;
  log.writeFailure(
    KUBELET_LOG,
    job,
    { text: log.text(message, values), caution },
    operation === 'unmount' ? log.ids.podUid(job.uid) : '',
  );
  if (operation === 'mount') log.write(say.mountFailedEvent, values, { caution });
}

function volumeLists({ uid, node }: { readonly uid: string; readonly node: string }, log: Logger) {
  const all = log.pod(uid)?.volumes ?? [];
  const unmounted = all.filter((volume) => !log.onNode({ volume, node })?.kubelet?.mounted.includes(uid));
  // Upstream's list of unattached volumes holds all of the pod's volumes, attached or not.
  return { uid, node, unmounted: `[${unmounted.join(' ')}]`, unattached: `[${all.join(' ')}]` };
}

function timedOut(note: NoteOf<'mount-timed-out'>, log: Logger): void {
  const lists = volumeLists(note, log);
  if (!log.run.config.postsMountTimeout)
    return log.write(say.syncFailed, { ...lists, error: log.text(say.deadlineExceeded, lists) });
  const values = { ...lists, error: log.text(say.timedOut, lists) };
  log.write(say.timedOutEvent, values);
  log.write(say.syncFailedEvent, values);
}

/** Each sync of a pod that has come to its node before its claims are bound. */
export function writeUnreadyClaims(log: Logger): void {
  const { kind, detail } = log.event.route.about;
  const isSync = kind === 'pod-retry' || (kind === 'pod-update' && detail === 'added');
  if (!isSync || !log.knows(say.claimUnready) || noteOf(log.event, 'pod-failed')) return;
  for (const { names } of deliveriesTo(toKubelet.podWorker, log.event).slice(0, 1)) {
    const [uid, node] = names;
    const stateOf = (volume: string) => log.frame(volume)?.claim;
    const unready =
      log
        .pod(uid)
        ?.volumes.filter((volume) => stateOf(volume) === 'absent' || stateOf(volume) === 'pending') ?? [];
    const [volume] = unready;
    if (volume === undefined) return;
    const why = log.text(stateOf(volume) === 'absent' ? say.claimAbsent : say.claimUnbound, { volume });
    const error = log.text(say.claimUnready, { volume, why, unready: `[${unready.join(' ')}]` });
    log.write(say.syncFailed, { uid, node, error }, { caution: null });
    log.write(say.timedOutEvent, { uid, node, error }, { caution: null });
  }
}

/** A step of a mount, whose text later kubelets quote. */
function writeStep<Message extends LogMessage>(
  log: Logger,
  message: Message,
  values: Values<Message>,
  caution: string | null = null,
): void {
  const { node, uid } = values;
  log.write(say.mountLine, { node, uid, text: log.text(message, values) }, { caution });
}

export const KUBELET_WRITERS: Writers = {
  'kubelet-started'(job, log) {
    if (job.operation === 'mount')
      writeStep(log, say.waitsForAttach, { ...job, device: cachedPath(job, log) });
    if (job.operation === 'verify')
      log.write(say.reconcilerLine, {
        ...job,
        text: log.text(say.verifyStarted, job),
        keys: ` pod=${JSON.stringify(podKey(job.uid))}`,
      });
  },
  'attachment-found'(job, log) {
    const { config, scenario } = log.run;
    if (config.csi) return writeStep(log, say.attachmentFound, job, CAUTIONS.attachmentAsPath);
    const spec = allNodes(scenario).find(({ name }) => name === job.node);
    const isByLink = spec && config.cloud.deviceLookup(spec, config) === 'link';
    log.write(cloudLinesOf(log).device.found, job, {
      caution: isAt(job, log) || isByLink ? null : CAUTIONS.wrongDisk,
    });
    writeStep(log, say.deviceFound, job);
  },
  'device-mounted': (job, log) => writeStep(log, say.deviceMounted, job),
  'kubelet-finished'(job, log) {
    const untrue = log.run.config.csi ? CAUTIONS.falseStatus : CAUTIONS.falseVerify;
    if (job.error) failed(job, job.error, log);
    else if (job.operation === 'verify') writeStep(log, say.verified, job, isAt(job, log) ? null : untrue);
    else if (job.operation === 'mount') writeStep(log, say.mounted, job);
    else
      log.write(job.operation === 'unmount' ? say.unmounted : say.deviceUnmounted, {
        ...job,
        outer: outerName(job, log),
      });
  },
  'kubelet-forgot'(note, log) {
    const text = log.text(say.forgot, { ...note, device: log.run.config.csi ? GAP : note.device });
    if (log.knows(say.forgot))
      log.write(say.reconcilerLine, { ...note, text, keys: '' }, { caution: say.forgot.caution });
  },
  'mount-timed-out': timedOut,
  'pod-failed'(note, log) {
    if (note.failure === 'attach-limit')
      log.write(say.overLimitEvent, {
        ...note,
        error: log.text(say.deadlineExceeded, volumeLists(note, log)),
      });
  },
};
