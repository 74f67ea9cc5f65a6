import type { ActorLane, BeliefSpan, RunEvent, ViewKind } from '../../judge/types.ts';
import type { CloudId } from '../../versions/clouds.ts';
import type { Citation } from '../comparable.ts';

/** `observed`: a line says so. `inferred`: it follows from other lines. `unknown`: no line tells. */
export type Certainty = 'observed' | 'inferred' | 'unknown';

/** A dot: an event with its repeats, a snapshot, or an event of the model's run. */
export interface Mark extends Pick<RunEvent, 'id' | 'atMs' | 'actor' | 'label' | 'weight' | 'tone'> {
  readonly basis: 'observed' | 'inferred' | 'snapshot' | 'simulated';
  readonly times: number;
  /** When its last repeat occurs. */
  readonly untilMs: number;
  /** Its time of day, if it has a timestamp. */
  readonly time: string | null;
  /** Such as `Nov 14`, if the marks' timestamps are of more than one day. */
  readonly day: string | null;
  /** The time between two marks is known only if they share this. */
  readonly timeline: string | null;
  /** Its line, then a sample of those of its repeats. */
  readonly lines: readonly Citation[];
  /** What is inferred about it, and why it may mislead. */
  readonly notes: readonly string[];
}

/** `eventId` is the id of the mark that it rests on. */
export interface Belief extends BeliefSpan {
  readonly certainty: Certainty;
  /** Wordings between `label` and `shortLabel`, the longest first. */
  readonly shorter: readonly string[];
}

export interface BeliefRow {
  readonly view: ViewKind;
  /** For a kubelet, its node. */
  readonly node: string | null;
  readonly logs: readonly Belief[];
  readonly model: readonly BeliefSpan[] | null;
}

/** A volume's swimlanes, as plain data. Times count from a little before its first mark. */
export interface ObservedRun {
  /** Whose names it is in. Without one, they are those of AWS. */
  readonly cloud?: CloudId;
  readonly beliefs: readonly BeliefRow[];
  readonly lanes: readonly ActorLane[];
  /** What the marks' times are in. Null if none has a time. */
  readonly zone: 'utc' | 'unknown' | 'set-by-user' | null;
  /** In time order. */
  readonly marks: readonly Mark[];
  /** From a mark of the logs to the mark of the model that stands for it. */
  readonly links: readonly { readonly from: string; readonly to: string; readonly inOrder: boolean }[];
  /** How many events were left out, because there were too many to draw. */
  readonly omitted: number;
}
