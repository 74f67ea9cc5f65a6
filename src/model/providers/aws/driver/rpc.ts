import type { Message } from '../../../../engine/outputs.ts';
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
