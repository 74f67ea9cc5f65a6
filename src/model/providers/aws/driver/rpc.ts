import type { Message } from '../../../../engine/outputs.ts';
import type { Config } from '../../../config.ts';
import { toCsi } from '../../../csi/addresses.ts';
import type { Rpc } from '../../../csi/attacher.ts';
import { flexible } from '../../../events.ts';
import { note, send, type Output } from '../../../wiring.ts';
import { answerOf } from '../../answers.ts';
import type { ProviderError } from '../../errors.ts';

export interface Pair {
  readonly volume: string;
  readonly node: string;
}

export interface WaitEnded {
  readonly type: 'WAIT_ENDED';
  readonly error: ProviderError | null;
}

function isWaitEnded(event: Message): event is WaitEnded {
  return event.type === 'WAIT_ENDED';
}

/** The error of the EC2 call or the wait that just ended. */
export function errorOf(event: Message): ProviderError | null {
  return isWaitEnded(event) ? event.error : answerOf(event).error;
}

export function answerAttacher(
  rpc: Rpc,
  { volume, node }: Pair,
  {
    error,
    device = '',
    skipped = false,
  }: { error: ProviderError | null; device?: string; skipped?: boolean },
  { ms }: Config,
): Output[] {
  const route = flexible({ actor: 'attacher', kind: 'rpc-reply', volume, node, detail: rpc });
  return [
    send(toCsi.attacher(volume, node), { type: 'RPC_DONE', rpc, error, device }, ms.apiLatency, route),
    note({ kind: 'driver-finished', rpc, volume, node, error, device, skipped }),
  ];
}
