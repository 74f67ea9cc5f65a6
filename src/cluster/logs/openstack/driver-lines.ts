import { CAUTIONS } from '../../../model/log/cautions.ts';
import { GAP } from '../../../model/log/message.ts';
import type { ProviderError } from '../../../model/providers/errors.ts';
import {
  ASSUMPTIONS,
  CINDER_DRIVER,
  CINDER_NODE_PLUGIN,
} from '../../../model/providers/openstack/driver/messages.ts';
import type { NoteOf } from '../../../model/trace.ts';
import { answeredCall } from '../cloud-calls.ts';
import { createCall, rpcError, type Call, type ErrorTexts } from '../csi/rpc-errors.ts';
import type { Logger, Writers } from '../logger.ts';
import { driverFailure, nodePluginError } from './driver-errors.ts';
import { purposeOf } from './http-errors.ts';

const say = CINDER_DRIVER.messages;

function unpublished(note: NoteOf<'driver-finished'>, log: Logger): void {
  const occasion = { caution: log.attachment(note) ? CAUTIONS.falseUnpublish : null };
  if (!note.skipped) return log.write(say.unpublished, note, occasion);
  const why = log.text(ASSUMPTIONS[purposeOf(log) as keyof typeof ASSUMPTIONS], note);
  log.write(say.assumedDetached, { ...note, why }, occasion);
}

/** The Cinder driver's controller and node plugin. The errors that the controller returns are kept in `returned`. */
export function driverWriters(returned: ErrorTexts): Writers {
  function failed(log: Logger, call: Call, error: ProviderError): void {
    const { failure, logged } = driverFailure(log, call, error);
    returned.keep(call, error, failure);
    if (logged) log.write(say.stepFailed, logged);
    log.write(say.grpcError, { error: failure.text }, failure);
  }
  return {
    'driver-cancelled': (_, log) =>
      log.write(
        say.grpcError,
        { error: rpcError(log, 'Internal', GAP).text },
        { caution: CAUTIONS.callDeadline },
      ),
    'cloud-replied'({ answer }, log) {
      const { volume, nodes: [node] = [] } = answeredCall(log) ?? {};
      if (answer.error) return;
      if (purposeOf(log) === 'attach') log.write(say.attachAccepted, { volume, node });
      if (purposeOf(log) === 'detach') log.write(say.detachAccepted, { volume, node });
    },
    'driver-finished'(note, log) {
      if (note.error) failed(log, note, note.error);
      else if (note.rpc === 'unpublish') unpublished(note, log);
      else
        log.write(say.published, note, { caution: log.attachment(note) ? null : CAUTIONS.falseAttachment });
    },
    'driver-deleted'({ volume, error }, log) {
      if (error) failed(log, { rpc: 'delete', volume, node: '' }, error);
      else log.write(say.deleted, { volume });
    },
    'driver-created'({ volume, error }, log) {
      if (error) failed(log, createCall(volume), error);
    },
    'kubelet-finished'(note, log) {
      const failure = nodePluginError(note, note.error, log);
      if (failure) log.write(say.grpcError, { ...note, error: failure.text }, { log: CINDER_NODE_PLUGIN });
    },
  };
}
