import type { OfPair } from '../../../judge/summary/state-claims.ts';
import { CAUTIONS } from '../../../model/log/cautions.ts';
import { GAP } from '../../../model/log/message.ts';
import type { ProviderError } from '../../../model/providers/errors.ts';
import {
  CINDER_PLUGIN,
  CINDER_RECLAIM,
  PLUGIN_ERRORS,
} from '../../../model/providers/openstack/in-tree/messages.ts';
import { answeredCall, holderId } from '../cloud-calls.ts';
import { falseDetachCaution, type VolumePlugin } from '../controller-lines.ts';
import type { Failure, Logger, Writers } from '../logger.ts';
import { reclaimWriters } from '../reclaim-lines.ts';
import { httpError, purposeOf } from './http-errors.ts';

const say = CINDER_PLUGIN.messages;

function errorText(log: Logger, pair: OfPair, error: ProviderError): string {
  if (error === 'instance-not-found') return log.text(PLUGIN_ERRORS.noServer, {});
  if (error === 'still-attached') return log.text(PLUGIN_ERRORS.stillAttached, pair);
  if (error === 'held-elsewhere')
    return log.text(PLUGIN_ERRORS.heldElsewhere, { ...pair, holder: holderId(log, pair.volume) });
  if (error === 'not-listed')
    return log.text(
      purposeOf(log) === 'device' ? PLUGIN_ERRORS.notListed : PLUGIN_ERRORS.nothingToDetach,
      pair,
    );
  if (error === 'no-such-volume' && answeredCall(log)?.call === 'DescribeVolumes')
    return log.text(PLUGIN_ERRORS.noVolume, pair);
  return httpError(log, error) ?? GAP;
}

function failureOf(log: Logger, pair: OfPair, error: ProviderError): Failure {
  const isUnderWay = purposeOf(log) === 'device' && error === 'not-listed' && log.attachment(pair) !== null;
  return { text: errorText(log, pair, error), caution: isUnderWay ? CAUTIONS.notListedYet : null };
}

const PLUGIN_WRITERS: Writers = {
  'cloud-replied'({ answer }, log) {
    const { volume, nodes: [node] = [] } = answeredCall(log) ?? {};
    if (answer.error || node === undefined) return;
    const purpose = purposeOf(log);
    if (purpose === 'attach') log.write(say.attachAccepted, { volume, node });
    if (purpose === 'detach') log.write(say.detachAccepted, { volume, node });
    if (purpose === 'precheck' && answer.volume?.attachment?.node === node)
      log.write(say.alreadyAttached, { volume, node });
  },
  'detach-succeeded'(note, log) {
    if (note.skipped !== null)
      log.write(say.alreadyDetached, note, { caution: falseDetachCaution(note, log) });
  },
};

const RECLAIM_WRITERS = reclaimWriters({
  ...CINDER_RECLAIM.messages,
  failure: (volume, error, log) => failureOf(log, { volume, node: '' }, error),
  posted: (error) => error,
});

export function inTreePlugin(): VolumePlugin {
  return {
    writers: [PLUGIN_WRITERS, RECLAIM_WRITERS],
    attachFailed(note, log) {
      const failure = failureOf(log, note, note.error);
      if (purposeOf(log) !== 'lookup') log.write(say.attachFailed, { ...note, error: failure.text }, failure);
      return failure;
    },
    detachFailed(note, log) {
      const failure = failureOf(log, note, note.error);
      // Without a call, it is the controller's own safety check that has failed.
      if (purposeOf(log)) log.write(say.detachFailed, { ...note, error: failure.text });
      return failure;
    },
    createFailed(volume, error, log) {
      const failure = failureOf(log, { volume, node: '' }, error);
      log.write(CINDER_RECLAIM.messages.createFailed, { error: failure.text });
      return failure;
    },
  };
}
