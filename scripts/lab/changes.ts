export type ObjectKind = 'pod' | 'node' | 'csinode' | 'volumeattachment' | 'claim' | 'pv' | 'drain';

/** What is compared of an object. A field that is left out is false, and a list has a field for each of its items. */
export type Fields = Readonly<Record<string, string | boolean>>;

/** One field of one API object taking a value. The field `exists` is the object's coming and going. */
export type Change = readonly [
  atMs: number,
  kind: ObjectKind,
  names: readonly string[],
  field: string,
  value: string | boolean,
];

/** An object under the scenario's names. It has no fields once it is gone. */
export type ObjectState = readonly [kind: ObjectKind, names: readonly string[], fields: Fields | null];

export function listed(list: string, items: readonly string[]): Fields {
  return Object.fromEntries(items.map((item) => [`${list}/${item}`, true]));
}

/** A CSINode's first limit is only what the stand-in plugin said, so it is no change. */
const GIVEN_AT_CREATION = 'limit';

/** Turns states of objects into changes. The model and the real API server are both read through it. */
export class Differ {
  readonly #objects = new Map<string, Fields | null>();

  changesTo([kind, names, fields]: ObjectState, atMs: number): Change[] {
    const key = JSON.stringify([kind, names]);
    const before = this.#objects.get(key);
    const after: Fields | null = fields && { exists: true, ...fields };
    this.#objects.set(key, after);
    if (!after) return before ? [[atMs, kind, names, 'exists', false]] : [];
    return Object.keys({ ...after, ...before })
      .filter((field) => (after[field] ?? false) !== (before?.[field] ?? false))
      .filter((field) => before || field !== GIVEN_AT_CREATION)
      .map((field) => [atMs, kind, names, field, after[field] ?? false]);
  }
}

/** Names the object and the field, and so is the same for every change of that field. */
export function fieldKey([, kind, names, field]: Change): string {
  return `${kind} ${names.join(' on ')}: ${field}`;
}

export function describeChange(change: Change): string {
  return `${fieldKey(change)}=${change[4]}`;
}
