import type { OfPair } from '../../../judge/summary/state-claims.ts';
import type { KubeletError } from '../../../model/kubelet/mount-operation.ts';
import { CAUTIONS } from '../../../model/log/cautions.ts';
import { GAP } from '../../../model/log/message.ts';
import {
  DRIVER,
  DRIVER_ERRORS,
  NODE_PLUGIN,
  PRE_STOP_FINDINGS,
} from '../../../model/providers/aws/driver/messages.ts';
import type { ProviderError } from '../../../model/providers/errors.ts';
import type { Attachment } from '../../../model/providers/records.ts';
import { changesOf, noteOf, type NoteOf } from '../../../model/trace.ts';
import { answeredCall, holderId } from '../cloud-calls.ts';
import { createCall, ErrorTexts, rpcError, type Call } from '../csi/rpc-errors.ts';
import { Logger, type Failure, type Writers } from '../logger.ts';
import { sdkError } from './sdk-errors.ts';

const say = DRIVER.messages;

/** The driver's `Internal` error, around the one that its cloud package returned. */
function internalError(log: Logger, call: Call, error: string, caution?: string | null): Failure {
  return rpcError(log, 'Internal', log.text(say[`${call.rpc}Failed`], { ...call, error }), caution);
}

/** What the driver returns for an error that it meets in this event. */
function driverError(log: Logger, call: Call, error: ProviderError): Failure {
  const refusal = sdkError(log, call.volume, error);
  const cause =
    refusal === null
      ? GAP
      : log.text(DRIVER_ERRORS[answeredCall(log)?.call ?? 'DescribeVolumes'], { ...call, error: refusal });
  if (error === 'call-in-flight') return rpcError(log, 'Aborted', log.text(DRIVER_ERRORS.inFlight, call));
  if (error === 'already-listed') {
    const polled = noteOf(log.event, 'driver-polled');
    const actual = polled ? (attachmentSeen(polled)?.state ?? 'detached') : GAP;
    return internalError(
      log,
      call,
      log.text(DRIVER_ERRORS.notAttached, { ...call, actual }),
      actual === 'attaching' ? CAUTIONS.merelySlow : null,
    );
  }
  if (error === 'VolumeInUse' && call.rpc === 'publish' && log.knows(say.hiddenInUse))
    return {
      text: log.text(say.hiddenInUse, { holder: holderId(log, call.volume) }),
      caution: say.hiddenInUse.caution,
    };
  if (error === 'AttachmentLimitExceeded' && log.knows(say.limitExceeded))
    return rpcError(
      log,
      'ResourceExhausted',
      log.text(say.limitExceeded, { ...call, error: refusal ?? GAP }),
    );
  if (log.event.route.about.detail?.startsWith('precheck'))
    return error === 'instance-not-found'
      ? rpcError(log, 'NotFound', log.text(DRIVER_ERRORS.noInstance, call))
      : rpcError(log, 'Internal', log.text(DRIVER_ERRORS.noVolume, { ...call, error: cause }));
  return error === 'instance-not-found' && call.rpc === 'publish'
    ? rpcError(log, GAP, GAP)
    : internalError(log, call, cause);
}

/** What `CreateVolume` returns if it ends with the error that it meets in this event. */
function createError(log: Logger, volume: string, error: ProviderError): Failure {
  const { detail = '' } = log.event.route.about;
  const refusal = sdkError(log, volume, error);
  const values = { volume, error: refusal ?? GAP };
  if (detail.startsWith('create-lookup')) return rpcError(log, 'Internal', values.error);
  if (error === 'IdempotentParameterMismatch')
    return { text: log.text(say.tokenSpent, values), caution: null };
  const cause = log.text(
    DRIVER_ERRORS[detail.startsWith('create-poll') ? 'notCreated' : 'CreateVolume'],
    values,
  );
  const isMisnamed = cause.startsWith('timed out') && refusal !== null && error !== 'RequestCanceled';
  return {
    text: log.text(say.createFailed, { volume, error: cause }),
    caution: isMisnamed ? CAUTIONS.noTimeout : null,
  };
}

/** The errors that the node plugin returns. */
export function nodePluginError(pair: OfPair, error: KubeletError | null, log: Logger): Failure | null {
  if (error === 'unmount-failed') return rpcError(log, 'Internal', GAP);
  if (error === 'call-in-flight') return { text: log.text(say.stageInFlight, pair), caution: null };
  if (error !== 'device-vanished' && error !== 'wrong-serial') return null;
  const detail =
    error === 'wrong-serial'
      ? log.text(DRIVER_ERRORS.wrongSerial, { serial: log.ids.disk(pair.volume).replace('-', '') })
      : '';
  return {
    text: log.text(say.noDevice, { device: log.onNode(pair)?.va?.device ?? GAP, detail }),
    caution: null,
  };
}

function attachmentSeen({ answer, node }: NoteOf<'driver-polled'>): Attachment | undefined {
  const listed = answer.volume?.attachment;
  return listed?.node === node ? listed : undefined;
}

function polled(note: NoteOf<'driver-polled'>, log: Logger): void {
  const { outcome, answer, want } = note;
  const seen = attachmentSeen(note);
  const values = { ...note, actual: seen?.state ?? 'detached' };
  if (outcome === 'aborts') log.write(say.stuck, note);
  if (outcome !== 'polls-again') return;
  if (answer.error)
    log.write(say.pollFailed, { ...note, error: sdkError(log, note.volume, answer.error) ?? GAP });
  else if (want === 'attached' && seen && seen.device !== note.device)
    log.write(say.mismatch, { ...values, found: seen.device });
  else log.write(say.waiting, values);
}

/** The EBS driver's controller and node plugin. The errors that the controller returns are kept in `returned`. */
export function driverWriters(returned: ErrorTexts): Writers {
  function failed(log: Logger, call: Call, error: ProviderError): void {
    const failure = returned.keep(call, error, driverError(log, call, error));
    log.write(say.grpcError, { error: failure.text }, failure);
  }
  return {
    'driver-called': (note, log) => log.write(say[`${note.rpc}ing`], note),
    'driver-cancelled': (note, log) =>
      log.write(
        say.grpcError,
        { error: internalError(log, note, 'context canceled').text },
        { caution: CAUTIONS.callDeadline },
      ),
    'driver-polled': polled,
    'cloud-replied'({ answer: { error } }, log) {
      const { actor, volume = '', detail } = log.event.route.about;
      if (actor !== 'driver') return;
      // An older driver deletes the disk before it returns the error of this poll.
      if (error && detail?.startsWith('create-poll'))
        returned.keep(createCall(volume), error, createError(log, volume, error));
      if (error === 'RequestError' || error === 'RequestCanceled') return log.write(say.sdkUnanswered, {});
      const text = error && sdkError(log, volume, error);
      const what = error === 'RequestLimitExceeded' ? 'Throttle error' : 'Error';
      if (text)
        log.write(say.sdkError, { what, error: text.replace(/^.*, api error /, `${GAP} api error `) });
    },
    'driver-finished'(note, log) {
      const isThere = log.attachment(note) !== null;
      if (note.error) failed(log, note, note.error);
      else if (note.rpc === 'publish')
        log.write(say.published, note, { caution: isThere ? null : CAUTIONS.falseAttachment });
      else
        log.write(note.skipped ? say.nothingToDetach : say.unpublished, note, {
          caution: isThere ? CAUTIONS.falseUnpublish : null,
        });
    },
    'driver-deleted'({ volume, error }, log) {
      if (error) failed(log, { rpc: 'delete', volume, node: '' }, error);
    },
    'driver-created'({ volume, error }, log) {
      if (!error) return;
      const call = createCall(volume);
      const failure = log.event.route.about.detail?.startsWith('create-undo')
        ? returned.recall(call, error)
        : returned.keep(call, error, createError(log, volume, error));
      log.write(say.grpcError, { error: failure.text }, failure);
    },
    'prestop-waits': ({ node }, log) =>
      log.write(say.preStopWaits, {
        node,
        finding: PRE_STOP_FINDINGS[log.nodeObject(node) ? 'drained' : 'gone'],
      }),
    'device-mounted'(note, log) {
      const disk = log.onNode(note)?.mount?.disk ?? note.volume;
      log.write(say.staging, note, { caution: disk === note.volume ? null : CAUTIONS.wrongLink });
    },
    'device-unmounted': (note, log) => log.write(say.unstaging, note),
    'kubelet-finished'(note, log) {
      const failure = nodePluginError(note, note.error, log);
      if (failure) log.write(say.grpcError, { ...note, error: failure.text }, { log: NODE_PLUGIN.log });
    },
  };
}

/** What the driver logs at steps that have no note. */
export function writeDriverSteps(log: Logger): void {
  const { actor, kind, detail, volume, node } = log.event.route.about;
  if (actor === 'driver' && kind === 'rpc' && detail === 'create') log.write(say.creating, { volume });
  if (kind === 'remove-startup-taint')
    for (const { before } of changesOf(log.event, 'node-object'))
      if (before.object?.agentNotReady) log.write(say.taintRemoved, { node: node ?? '' });
  for (const { before, after } of changesOf(log.event, 'shutdown'))
    if (before.step === 'prestop' && after.step === 'powering-off' && kind !== 'shutdown-timeout')
      log.write(say.preStopDone, after);
}
