import type * as v from 'valibot';
import { formatDuration } from './duration.ts';

/** The durations among the fields of pods and steps. A file calls one `lag`, and a checked scenario calls it `lagMs`. */
const DURATION_FIELDS = ['gracePeriod', 'stopTakes', 'lag', 'takes', 'from', 'until'] as const;
type DurationField = (typeof DURATION_FIELDS)[number];

export type InMilliseconds<Fields> = {
  readonly [Key in keyof Fields as Key extends DurationField ? `${Key}Ms` : Key]: Fields[Key];
};

type InText<Fields> = {
  [
    Key in keyof Fields as Key extends `${infer Name extends DurationField}Ms` ? Name : Key
  ]: Key extends `${DurationField}Ms` ? string : Fields[Key];
};

/** What the fields of a schema come to in a checked scenario. */
export type Given<Fields extends v.ObjectEntries> = InMilliseconds<
  v.InferOutput<v.ObjectSchema<Fields, undefined>>
>;

export function inMilliseconds<Fields extends object>(fields: Fields): InMilliseconds<Fields> {
  const renamed = Object.entries(fields).map(([key, value]) => [
    DURATION_FIELDS.some((each) => each === key) ? `${key}Ms` : key,
    value,
  ]);
  return Object.fromEntries(renamed) as InMilliseconds<Fields>;
}

/** The inverse of `inMilliseconds`. It puts the durations after the other fields. */
export function inText<Fields extends object>(fields: Fields): InText<Fields> {
  const rankOf = (key: string) => DURATION_FIELDS.findIndex((each) => `${each}Ms` === key);
  const renamed = Object.entries(fields)
    .toSorted(([a], [b]) => rankOf(a) - rankOf(b))
    .map(([key, value]) =>
      typeof value === 'number' && rankOf(key) >= 0
        ? [DURATION_FIELDS[rankOf(key)], formatDuration(value)]
        : [key, value],
    );
  return Object.fromEntries(renamed) as InText<Fields>;
}
