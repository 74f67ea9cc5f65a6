import { CAUTIONS } from '../../model/log/cautions.ts';
import { GAP, type LogMessage } from '../../model/log/message.ts';
import type { ProviderError } from '../../model/providers/errors.ts';
import { RECLAIM } from '../../model/pv-controller/messages.ts';
import { noteOf } from '../../model/trace.ts';
import { volumeNamed } from '../../scenario/inventory.ts';
import type { Failure, Logger, Writers } from './logger.ts';

const say = RECLAIM.messages;

/** What an in-tree plugin says of a delete. */
export interface Deleter {
  readonly deleted: LogMessage;
  readonly failed: LogMessage;
  failure(volume: string, error: ProviderError, log: Logger): Failure;
  /** The error as it stands in the Event from 1.4 to 1.12. */
  posted(error: string): string;
}

/** The PV controller's lines, where it deletes disks itself. */
export function reclaimWriters(deleter: Deleter): Writers {
  return {
    'pv-phase-requested'({ volume, phase }, log) {
      const policy = volumeNamed(log.run.scenario, volume)?.reclaimPolicy ?? GAP;
      if (phase === 'Released') log.write(say.released, { volume, policy });
    },
    'pv-phase-written'(note, log) {
      if (note.phase !== 'gone')
        log.write(say.enteredPhase, note, { caution: note.phase === 'Failed' ? CAUTIONS.failedPv : null });
    },
    'pv-reread'(note, log) {
      if (note.phase !== 'gone') log.write(say.isReleased, note);
    },
    'delete-finished'(note, log) {
      const { volume } = note;
      if (note.error === null) return log.write(deleter.deleted, { volume });
      const { text: error, caution } = deleter.failure(volume, note.error, log);
      const values = { volume, error, posted: deleter.posted(error) };
      log.write(deleter.failed, values, { caution });
      if (note.staysReleased) log.write(say.inUseEvent, values, { caution });
      else if (noteOf(log.event, 'pv-phase-requested')?.phase === 'Failed')
        log.write(say.failedEvent, values, { caution: CAUTIONS.failedPv });
    },
  };
}
