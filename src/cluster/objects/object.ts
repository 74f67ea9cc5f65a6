import { recursUnseen } from '../../judge/omissions.ts';
import { indexOf, type Since } from '../../judge/history/history.ts';
import type { Position } from '../../judge/history/position.ts';
import type { RunRecord } from '../../judge/history/run-record.ts';
import { GAP } from '../../model/log/message.ts';
import { apiTime } from '../../scenario/wall-clock.ts';
import { logStartOf } from '../logs/go-format.ts';

// The API objects of a run, with the fields that the model knows. A field that is undefined is left out.

/** A place in a run, with the run. */
export interface Moment extends Position {
  readonly run: RunRecord;
}

export type Labels = Readonly<Record<string, string | undefined>>;

export interface Metadata {
  readonly name: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly creationTimestamp: string;
  readonly deletionTimestamp?: string;
  readonly deletionGracePeriodSeconds?: number;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly finalizers?: readonly string[];
  readonly ownerReferences?: readonly {
    readonly controller: true;
    readonly kind: string;
    readonly name: string;
  }[];
}

/** Why an object misleads, if it does. It is a symbol, so that no output format prints it as a field. */
export const CAUTION = Symbol('caution');

export interface ApiObject {
  readonly metadata: Metadata;
  readonly [CAUTION]?: string | null;
}

export const ZONE_LABEL = 'topology.kubernetes.io/zone';

/** The made-up age of what exists at time 0. */
const AGE_AT_START_MS = 3 * 24 * 3_600_000;

export function timestamp({ run }: Moment, atMs: number): string {
  return apiTime(logStartOf(run.scenario), atMs);
}

/** When a change was made. Without one, the time is that of all that exists at time 0. */
export function timestampOf(moment: Moment, change?: Since): string {
  return timestamp(moment, change?.event ? change.atMs : -AGE_AT_START_MS);
}

export function soFar<Change extends Since>(
  changes: readonly Change[] | undefined,
  { index }: Position,
): Change[] {
  return changes?.filter((change) => indexOf(change) <= index) ?? [];
}

/** The change since which `holds` has been true. Undefined if it is false after the last. */
export function heldSince<Change>(
  changes: readonly Change[],
  holds: (change: Change) => unknown,
): Change | undefined {
  return changes[changes.findLastIndex((change) => !holds(change)) + 1];
}

/** Since when `holds` has been true. A gap if it comes and goes in rounds that have been left out since. */
export function timestampSince<Change extends Since>(
  moment: Moment,
  changes: readonly Change[],
  holds: (change: Change) => unknown,
): string {
  const since = heldSince(soFar(changes, moment), holds);
  const breaks = () => changes.flatMap((change) => (holds(change) ? [] : change.atMs));
  return since && recursUnseen(moment.run.trace, since.atMs, moment.atMs, breaks)
    ? GAP
    : timestampOf(moment, since);
}

/** The API leaves out an empty list. */
export function unlessEmpty<Item>(items: readonly (Item | false | null | undefined)[]): Item[] | undefined {
  const given = items.filter((item): item is Item => Boolean(item));
  return given.length > 0 ? given : undefined;
}
