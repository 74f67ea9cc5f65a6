/** Most edges have no notes, and many no effects. One list for them all is always in the processor's cache. */
export const NONE: readonly never[] = [];

/** Builds many short lists, each of its exact size. An array that is pushed to takes room for seventeen items. */
export class Gatherer<Item> {
  readonly #items: Item[] = [];
  #count = 0;

  add(item: Item): void {
    this.#items[this.#count++] = item;
  }

  /** What was added since the last call. */
  take(): readonly Item[] {
    const items = this.#count > 0 ? this.#items.slice(0, this.#count) : NONE;
    this.#count = 0;
    return items;
  }
}
