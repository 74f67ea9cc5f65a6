import type { Address } from '../../engine/outputs.ts';
import type { About } from '../events.ts';
import type { Answer } from './answers.ts';
import type { CloudRequest } from './records.ts';

// Who makes a call, on any cloud.

export interface PendingCall<Purpose extends string> {
  readonly caller: Address<Answer>;
  readonly purpose: Purpose;
  readonly request: CloudRequest;
  readonly pauseMs: number;
  /** Names the call in event ids when it is not on behalf of a volume. */
  readonly node?: string;
}

export function isDriver({ kind }: Address<Answer>): boolean {
  return kind.startsWith('driver-');
}

/** The party at which a call's events occur. Without CSI, the PV controller creates and deletes disks. */
export function partyOf(call: PendingCall<string> | null): 'driver' | 'pv-controller' | 'controller' {
  if (call && isDriver(call.caller)) return 'driver';
  return /^(delete|create)/.test(call?.purpose ?? '') ? 'pv-controller' : 'controller';
}

/** That party, as the start of a sentence. */
export function callerName({ actor }: About): string {
  return actor === 'driver' ? 'The driver' : actor === 'controller' ? 'The controller' : 'The PV controller';
}
