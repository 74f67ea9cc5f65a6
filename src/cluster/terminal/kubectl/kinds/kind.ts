import { GAP } from '../../../../model/log/message.ts';
import { runTimeOf } from '../../../../scenario/wall-clock.ts';
import { age, logStartOf } from '../../../logs/go-format.ts';
import type { ApiObject, Labels, Moment } from '../../../objects/object.ts';
import type { Row } from '../../tabulate.ts';

/** The cells of one line of a table, by heading. */
export type Cells = Readonly<Record<string, string | number | boolean>>;

/** All that kubectl and the API server know of one kind of object. */
export interface Kind<Item extends ApiObject = ApiObject> {
  readonly kind: string;
  readonly plural: string;
  readonly short?: string;
  /** Such as `apps`. The core group has none. */
  readonly group?: string;
  readonly isNamespaced: boolean;
  /** What `--field-selector` may name, beside the name and the namespace. */
  readonly fields?: readonly string[];
  list(moment: Moment): readonly Item[];
  /** The columns after NAME. */
  columns(item: Item, moment: Moment, isWide: boolean): Cells;
  /** What comes before the Events. Without it, kubectl prints every field. */
  describe?(item: Item, moment: Moment): Row[];
}

export function kindOf<Item extends ApiObject>(kind: Kind<Item>): Kind<Item> {
  return kind;
}

export const NONE = '<none>';

/** Such as `deployment.apps`, as in `-o name`. */
export function singularOf({ kind, group }: Kind): string {
  return kind.toLowerCase() + (group ? `.${group}` : '');
}

/** Such as `deployments.apps`, as in the server's errors. */
export function resourceOf({ plural, group }: Kind): string {
  return plural + (group ? `.${group}` : '');
}

/** `translateTimestampSince`. A deletion's time can be in the future. */
export function since(time: string, { run, atMs }: Moment): string {
  if (time === GAP) return GAP;
  const ms = atMs - runTimeOf(logStartOf(run.scenario), time);
  return ms <= -2000 ? '<invalid>' : age(Math.max(0, ms));
}

export function ageOf({ metadata }: ApiObject, moment: Moment): string {
  return since(metadata.creationTimestamp, moment);
}

export function pairsOf(labels: Labels = {}, sign = '='): string[] {
  return Object.entries(labels)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}${sign}${value}`))
    .toSorted();
}

/** A field of `describe` that has a line for each item. */
export function listRows(title: string, items: readonly string[]): Row[] {
  return (items.length > 0 ? items : [NONE]).map((item, place) => [place === 0 ? `${title}:` : '', item]);
}

/** Fields of `describe`, without those that have no value. */
export function fieldRows(
  fields: Readonly<Record<string, string | number | boolean | undefined>>,
  indent = 0,
): Row[] {
  return Object.entries(fields).flatMap(([title, value]) =>
    value === undefined ? [] : [[`${' '.repeat(indent)}${title}:`, String(value)]],
  );
}

export function labelRows({ metadata: { labels, annotations } }: ApiObject): Row[] {
  return [...listRows('Labels', pairsOf(labels)), ...listRows('Annotations', pairsOf(annotations, ': '))];
}

/** A table inside `describe`, with its headings underlined. */
export function tableRows(headings: readonly string[], rows: readonly Row[]): Row[] {
  const rules = headings.map((heading) => '-'.repeat(heading.length));
  return [headings, rules, ...rows].map(([first, ...rest]) => [`  ${first}`, ...rest]);
}

/** The Status of `describe`, for an object that may be being deleted. */
export function statusOf(
  { metadata: { deletionTimestamp } }: ApiObject,
  phase: string,
  moment: Moment,
): string {
  return deletionTimestamp ? `Terminating (lasts ${since(deletionTimestamp, moment)})` : phase;
}
