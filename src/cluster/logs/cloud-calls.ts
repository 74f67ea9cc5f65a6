import { GAP } from '../../model/log/message.ts';
import type { CloudRequest, VolumeRecord } from '../../model/providers/records.ts';
import { noteOf } from '../../model/trace.ts';
import type { Logger } from './logger.ts';

/** The call whose reply the event delivers, as the cloud served it. */
export function answeredCall({ event }: Logger): CloudRequest | undefined {
  return event.cause ? noteOf(event.cause, 'cloud-served')?.request : undefined;
}

/** The volume as it was when the cloud served that call. */
export function whenServed(log: Logger, volume: string): VolumeRecord | undefined {
  return log.frame(volume, log.event.cause ?? log.event)?.cloud;
}

/** Who held the volume then. */
export function holderId(log: Logger, volume: string): string {
  const node = whenServed(log, volume)?.attachment?.node;
  return node === undefined ? GAP : log.ids.instance(node);
}
