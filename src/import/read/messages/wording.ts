import type { MinorRange } from '../../../versions/releases.ts';
import type { Cause, Component, EventKind } from '../../observations.ts';

export interface Particulars {
  /** For a failure that has none here, the cause is read from its error. */
  readonly cause?: Cause;
  readonly state?: string;
  /** The Kubernetes versions that word it so. */
  readonly era?: MinorRange;
  readonly caution?: string;
}

/**
 * One way in which a component says one thing. Names are found in any message, so a pattern captures only those that
 * stand in an unusual place: `pv`, `node`, `pod`, `device`, `state` or `call`.
 */
export type Wording = readonly [EventKind, RegExp, Particulars?];

export type Phrasebook = readonly (readonly [Component, readonly Wording[]])[];

export const TO_1_6: MinorRange = [null, 6];
export const FROM_1_7: MinorRange = [7, null];
