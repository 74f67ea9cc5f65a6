import type { OfPair } from '../../../judge/summary/state-claims.ts';
import { CAUTIONS } from '../../../model/log/cautions.ts';
import { GAP } from '../../../model/log/message.ts';
import { EBS_RECLAIM, PROVIDER } from '../../../model/providers/aws/in-tree/messages.ts';
import type { ProviderError } from '../../../model/providers/errors.ts';
import type { Attachment } from '../../../model/providers/records.ts';
import { noteOf } from '../../../model/trace.ts';
import { answeredCall, holderId } from '../cloud-calls.ts';
import { falseDetachCaution, type VolumePlugin } from '../controller-lines.ts';
import { goDuration } from '../go-format.ts';
import { Logger, type Failure, type Writers } from '../logger.ts';
import { reclaimWriters } from '../reclaim-lines.ts';
import { sdkError } from './sdk-errors.ts';

const say = PROVIDER.messages;

/** For errors that the provider wraps in words which our sources do not give. */
function wrapped(log: Logger, volume: string, error: ProviderError): string {
  const refusal = sdkError(log, volume, error);
  return refusal === null ? GAP : `${GAP} ${refusal}`;
}

function providerError(
  log: Logger,
  call: 'AttachVolume' | 'DeleteVolume',
  names: OfPair,
  error: ProviderError,
): Failure {
  const { volume } = names;
  const isAttach = call === 'AttachVolume';
  if (error === 'dangling') {
    // It follows the look-up of the instance that the pre-check named.
    const node = answeredCall(log)?.nodes[0] ?? '';
    const text = log.text(isAttach ? say.attachDangling : say.deleteDangling, {
      ...names,
      holder: log.ids.instance(node),
    });
    return { text, caution: log.attachment({ volume, node }) ? null : CAUTIONS.staleHolder };
  }
  const refusal = answeredCall(log)?.call === call ? sdkError(log, volume, error) : null;
  const wordings = isAttach
    ? [say.attachRefused, ...(error === 'VolumeInUse' ? [say.attachInUse] : [])]
    : [say.deleteRefused];
  const message = wordings.find((each) => log.knows(each));
  const text =
    message && refusal !== null
      ? log.text(message, { ...names, error: refusal, holder: holderId(log, volume) })
      : wrapped(log, volume, error);
  return { text, caution: null };
}

/** `checkIfAttachedToNode` logs this whether or not its caller then drops the error. */
function reportFailedCheck({ volume }: OfPair, log: Logger): void {
  const { call, detail } = log.event.route.about;
  const error = noteOf(log.event, 'cloud-replied')?.answer.error;
  if (error && call === 'DescribeVolumes' && detail?.startsWith('detach-check'))
    log.write(say.describeFailed, { volume, error: wrapped(log, volume, error) });
}

const RECLAIM_WRITERS = reclaimWriters({
  ...EBS_RECLAIM.messages,
  failure: (volume, error, log) => providerError(log, 'DeleteVolume', { volume, node: '' }, error),
  posted: (error) => (error.startsWith(GAP) ? error : `${GAP} ${error}`),
});

function providerWriters(): Writers {
  const reserved = new Map<string, string>();
  /** Upstream's variable, which a poll that lists no attachment leaves as it was. */
  const lastSeen = new Map<string, Attachment>();
  return {
    'cloud-replied'({ answer }, log) {
      if (answer.error === 'RequestLimitExceeded')
        log.write(say.throttled, { call: log.event.route.about.call ?? '' });
    },
    'request-held-back'({ delayMs }, log) {
      const { call = '' } = log.event.route.about;
      const gist = log.text(say.heldBack, { call, delay: '' }).replace(/: $/, '');
      log.write(say.heldBack, { call, delay: goDuration(delayMs) }, { gist });
    },
    'controller-stopped': () => reserved.clear(),
    'device-assigned'({ volume, node, device, alreadyAttached }, log) {
      const letters = device.slice(-2);
      if (alreadyAttached) return log.write(say.alreadyAssigned, { volume, letters });
      reserved.set(JSON.stringify([volume, node]), letters);
      log.write(say.assigned, { volume, letters }, { gist: `Assigned ${log.ids.disk(volume)}` });
    },
    'device-released'({ volume, node }, log) {
      const letters = reserved.get(JSON.stringify([volume, node]));
      reserved.delete(JSON.stringify([volume, node]));
      if (letters)
        log.write(say.released, { volume, letters }, { gist: `Releasing ${log.ids.disk(volume)}` });
    },
    'volume-polled'({ volume, want, isFirst, answer }, log) {
      if (isFirst) lastSeen.delete(volume);
      if (answer.error) return;
      const attachment = answer.volume?.attachment;
      if (attachment) lastSeen.set(volume, attachment);
      const actual = attachment?.state ?? 'detached';
      const leftOver = lastSeen.get(volume);
      if (actual === 'detached' && want === 'detached' && leftOver)
        log.write(say.oldPollDump, { actual: leftOver.state });
      if (actual !== want && noteOf(log.event, 'attach-failed')?.error !== 'already-listed')
        log.write(say.waiting, { volume, actual, want });
    },
    'detach-failed': reportFailedCheck,
    'detach-succeeded'(note, log) {
      reportFailedCheck(note, log);
      const askedFirst = log.event.route.about.detail?.startsWith('detach-check');
      if (note.skipped !== null && askedFirst && !log.run.config.on['detach-by-volume-lookup'])
        log.write(say.alreadyDetached, note, { caution: falseDetachCaution(note, log) });
    },
  };
}

export function inTreePlugin(): VolumePlugin {
  return {
    writers: [providerWriters(), RECLAIM_WRITERS],
    attachFailed(note, log) {
      const failure = providerError(log, 'AttachVolume', note, note.error);
      log.write(say.attachFailed, { ...note, error: failure.text }, failure);
      return failure;
    },
    createFailed: (volume, error, log) => ({ text: wrapped(log, volume, error), caution: null }),
    detachFailed: ({ volume, error }, log) => ({ text: wrapped(log, volume, error), caution: null }),
  };
}
