import { dequal } from 'dequal/lite';
import type { Scenario } from '../../../../scenario/types.ts';
import { introductionsOf, NAMED_THINGS, usesOf, type Renaming } from '../../../state/changes/rename.ts';
import type { Fields } from '../../../../scenario/reread.ts';

// A form says what was changed. Text does not, so its items are paired with the old ones that they are most like.

const IDENTIFYING = ['do', 'kind', 'pod', 'volume', 'node', 'object'];

function differences(a: Fields, b: Fields): string[] {
  return Object.keys({ ...a, ...b }).filter((field) => !dequal(a[field], b[field]));
}

/** For each old item the index of the new one, or -1. `mayPair` is given the fields in which two differ. */
function pair(
  old: readonly Fields[],
  now: readonly Fields[],
  mayPair: (fields: string[], item: Fields) => boolean,
): number[] {
  const unpaired = new Map(now.entries());
  const pairs = old.map((item) => {
    const [index = -1] = [...unpaired].find(([, other]) => dequal(item, other)) ?? [];
    unpaired.delete(index);
    return index;
  });
  const candidates = old
    .flatMap((item, from) =>
      pairs[from] === -1
        ? [...unpaired].map(([to, other]) => ({ from, to, item, fields: differences(item, other) }))
        : [],
    )
    .filter(({ fields, item }) => mayPair(fields, item))
    .sort((a, b) => a.fields.length - b.fields.length || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
  for (const { from, to } of candidates) if (pairs[from] === -1 && unpaired.delete(to)) pairs[from] = to;
  return pairs;
}

/** A pod's workload is only a setting of it. */
function identifies(field: string, step: Fields): boolean {
  return IDENTIFYING.includes(field) || (field === 'workload' && step.do === 'rollout');
}

/** A step is still itself if one field has changed, or if it does the same to the same thing. */
export function pairSteps(old: readonly Fields[], now: readonly Fields[]): number[] {
  return pair(
    old,
    now,
    (fields, step) => fields.length === 1 || !fields.some((field) => identifies(field, step)),
  );
}

/** A name that has gone was renamed if a new one has come for the same kind of thing, and of several, the one used alike. */
export function renamingsBetween(before: Scenario, after: Scenario): Renaming[] {
  return NAMED_THINGS.flatMap((noun) => {
    const onlyIn = (one: Scenario, other: Scenario) => {
      const seen = new Set(introductionsOf(other, noun).map(({ name }) => name));
      return introductionsOf(one, noun).filter(({ name }) => !seen.has(name) && seen.add(name));
    };
    const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
    const pairs = pair(
      gone.map(({ name, item }) => ({ ...item, uses: usesOf(before, noun, name) })),
      come.map(({ name, item }) => ({ ...item, uses: usesOf(after, noun, name) })),
      () => true,
    );
    return gone.flatMap(({ name: old }, index) => {
      const name = come[pairs[index] ?? -1]?.name;
      return name === undefined ? [] : [{ noun, old, name }];
    });
  });
}
