import { ATTACHER, CSI_ERRORS, PROVISIONER } from '../../../model/csi/messages.ts';
import type { KubeletError } from '../../../model/kubelet/mount-operation.ts';
import { CAUTIONS } from '../../../model/log/cautions.ts';
import { GAP } from '../../../model/log/message.ts';
import type { ProviderError } from '../../../model/providers/errors.ts';
import { changesOf, hadEffect, type NoteOf } from '../../../model/trace.ts';
import { cloudLinesOf, type CloudLines } from '../clouds.ts';
import type { VolumePlugin } from '../controller-lines.ts';
import { Logger, type Failure, type Writers } from '../logger.ts';
import { createCall, ErrorTexts, rpcError, type Call } from './rpc-errors.ts';

const attacher = ATTACHER.messages;
const provisioner = PROVISIONER.messages;

function plainError(text: string): Failure {
  return { text, caution: null };
}

function deadlineError(log: Logger, caution: string): Failure {
  return rpcError(log, 'DeadlineExceeded', 'context deadline exceeded', caution);
}

/** The errors that arise in a sidecar, and that the driver never sees. */
function sidecarError(log: Logger, call: Call, error: ProviderError): Failure | null {
  const frame = log.frame(call.volume);
  if (error === 'deadline-exceeded')
    return deadlineError(log, call.rpc === 'create' ? CAUTIONS.createDeadline : CAUTIONS.callDeadline);
  if (error === 'driver-unavailable') return rpcError(log, 'Unavailable', GAP);
  if (error === 'pv-deleted')
    return plainError(log.text(frame?.phase === 'gone' ? attacher.pvGone : attacher.pvDeleted, call));
  if (error === 'no-csi-node') return plainError(log.text(attacher.noCsiNode, call));
  if (error !== 'va-exists') return null;
  return plainError(
    log.text(provisioner.stillAttached, { ...call, holder: frame?.nodes.find(({ va }) => va)?.node ?? GAP }),
  );
}

/** Why a kubelet operation failed. Null for the errors that the in-tree code has too. */
export function csiMountError(
  pair: NoteOf<'kubelet-finished'>,
  error: KubeletError,
  log: Logger,
): Failure | null {
  if (error === 'va-missing')
    return { text: log.text(CSI_ERRORS.forbidden, pair), caution: CAUTIONS.notPermissions };
  if (error === 'va-not-attached')
    return plainError(
      log.text(log.onNode(pair)?.va?.deleting ? CSI_ERRORS.beingDeleted : CSI_ERRORS.notAttached, pair),
    );
  if (error === 'deadline-exceeded') return deadlineError(log, CAUTIONS.stageDeadline);
  if (error === 'plugin-down')
    return changesOf(log.event, 'stage').some(
      ({ before }) => before.volume === pair.volume && before.isRunning,
    )
      ? rpcError(log, 'Unavailable', GAP)
      : plainError(log.text(CSI_ERRORS.notRegistered, pair));
  const failure = cloudLinesOf(log).nodePluginError(pair, error, log);
  return failure && pair.operation !== 'mount' && pair.operation !== 'unmount'
    ? plainError(log.text(CSI_ERRORS.unstageFailed, { error: failure.text }))
    : failure;
}

/** The attacher keeps what it saves in a VolumeAttachment in `saved`. */
function sidecarWriters(returned: ErrorTexts, saved: ErrorTexts): Writers {
  function failed(note: NoteOf<'rpc-finished'>, error: ProviderError, log: Logger): void {
    if (error === 'pv-deleted' || error === 'no-csi-node')
      log.write(note.rpc === 'publish' ? attacher.attaching : attacher.detaching, note);
    const { text, caution } = saved.keep(
      note,
      error,
      sidecarError(log, note, error) ?? returned.recall(note, error),
    );
    log.saveError(note, text);
    if (note.takenAsDetached) log.write(attacher.detachedWithError, { ...note, error: text });
    else
      log.write(
        attacher.failed,
        { ...note, error: `failed to ${note.rpc === 'publish' ? 'attach' : 'detach'}: ${text}` },
        { caution },
      );
  }
  return {
    'rpc-started': (note, log) =>
      log.write(note.rpc === 'publish' ? attacher.attaching : attacher.detaching, note),
    'rpc-finished'(note, log) {
      const isThere = log.attachment(note) !== null;
      if (note.error) failed(note, note.error, log);
      else if (note.rpc === 'publish')
        log.write(attacher.attached, note, { caution: isThere ? null : CAUTIONS.falseAttachment });
      else log.write(attacher.detached, note, { caution: isThere ? CAUTIONS.falseUnpublish : null });
    },
    'delete-finished'({ volume, error }, log) {
      if (error === null) return log.write(provisioner.deleted, { volume });
      const call = { rpc: 'delete', volume, node: '' } as const;
      const failure = sidecarError(log, call, error) ?? returned.recall(call, error);
      log.write(provisioner.failed, { volume, error: failure.text }, failure);
      log.write(provisioner.failedEvent, { volume, error: failure.text }, failure);
    },
  };
}

/** `ReconcileVA` has found a VolumeAttachment that the driver's list contradicts. */
export function writeReconciliation(log: Logger): void {
  const { actor, kind, volume = '', node = '' } = log.event.route.about;
  if (actor !== 'attacher' || kind !== 'reconcile' || !hadEffect(log.event)) return;
  const attached = log.onNode({ volume, node })?.va?.attached === true;
  log.write(attacher.mismatch, { volume, node, attached: String(attached), found: String(!attached) });
}

export function csiPlugin(cloud: CloudLines): VolumePlugin {
  const returned = new ErrorTexts();
  const saved = new ErrorTexts();
  const alreadyRead = new WeakSet<Failure>();

  function readByController(log: Logger, call: Call, error: ProviderError): Failure {
    if (error === 'va-timeout')
      return {
        text: log.text(call.rpc === 'publish' ? CSI_ERRORS.attachTimeout : CSI_ERRORS.detachTimeout, call),
        caution: CAUTIONS.attachmentTimeout,
      };
    if (error === 'va-being-deleted') return plainError(log.text(CSI_ERRORS.beingDeleted, call));
    const failure = saved.recall(call, error);
    const isOld = alreadyRead.has(failure);
    alreadyRead.add(failure);
    return { ...failure, caution: failure.caution ?? (isOld ? CAUTIONS.storedError : null) };
  }

  return {
    writers: [cloud.driverWriters(returned), sidecarWriters(returned, saved)],
    attachFailed: (note, log) => readByController(log, { ...note, rpc: 'publish' }, note.error),
    createFailed: (volume, error, log) =>
      sidecarError(log, createCall(volume), error) ?? returned.recall(createCall(volume), error),
    detachFailed: (note, log) => readByController(log, { ...note, rpc: 'unpublish' }, note.error),
  };
}
