import { dequal } from 'dequal/lite';

/** JavaScript engines hold a number of 30 bits without a box around it. */
export const HASH_MASK = 2 ** 30 - 1;

function hashOf(value: unknown, seed: number): number {
  let hash = seed;
  if (typeof value === 'string') {
    for (let at = 0; at < value.length; at++) hash = Math.imul(hash ^ value.charCodeAt(at), 0x01000193);
  } else if (Array.isArray(value)) {
    for (const item of value) hash = hashOf(item, hash);
  } else if (typeof value === 'object') {
    for (const key in value) hash = hashOf((value as Record<string, unknown>)[key], hash);
  } else hash ^= Number(value) + 1;
  hash = Math.imul(hash + 1, 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

/** Keeps one item for each value of plain data. A key of JSON would cost as much memory again as the data. */
export class Interner<Value, Item = Value> {
  readonly #items = new Map<number, Item>();
  readonly #valueOf: (item: Item) => Value;

  constructor(valueOf: (item: Item) => Value) {
    this.#valueOf = valueOf;
  }

  get size(): number {
    return this.#items.size;
  }

  /** The item of an equal value, or else the one that `create` makes of this. */
  get(value: Value, create: (value: Value) => Item): Item {
    for (let place = hashOf(value, 0) & HASH_MASK; ; place++) {
      const known = this.#items.get(place);
      if (known !== undefined && !dequal(this.#valueOf(known), value)) continue;
      const item = known ?? create(value);
      if (known === undefined) this.#items.set(place, item);
      return item;
    }
  }
}

const MOST_SHARED = 100_000;
const itself = <Value>(value: Value) => value;
let shared = new Interner<object>(itself);

/** One object for all equal values, so that they are compared at a glance. Now and then it forgets, which costs only time. */
export function canonical<Value extends object>(value: Value): Value {
  if (shared.size >= MOST_SHARED) shared = new Interner<object>(itself);
  return shared.get(value, itself) as Value;
}
