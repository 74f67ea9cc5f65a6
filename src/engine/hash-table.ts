/** JavaScript engines hold a number of 30 bits without a box around it. */
export const HASH_MASK = 2 ** 30 - 1;

export function hashOf(value: unknown, seed: number): number {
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

/** Items by the hash of their plain data. A key of JSON would cost as much memory again as the data. */
export class HashTable<Item> {
  readonly #items = new Map<number, Item>();

  get size(): number {
    return this.#items.size;
  }

  find(hash: number, isSought: (item: Item) => boolean): Item | undefined {
    for (let place = hash & HASH_MASK; ; place++) {
      const item = this.#items.get(place);
      if (item === undefined || isSought(item)) return item;
    }
  }

  add(hash: number, item: Item): Item {
    let place = hash & HASH_MASK;
    while (this.#items.has(place)) place++;
    this.#items.set(place, item);
    return item;
  }
}
