/** Work that can be set aside between its steps. Each pause gives the simulated time that it has reached, which is Infinity once the run is over. */
export type Work<Result> = Generator<number, Result, void>;

const ITEMS_PER_STEP = 256;
const LARGE_ITEMS_PER_STEP = 8;

export function finished<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Goes through events or the like in order, as work that can be set aside. */
export function* inSteps<Item>(
  items: readonly Item[],
  visit: (item: Item) => void,
  perStep = ITEMS_PER_STEP,
): Work<void> {
  const visitFrom = (start: number) => {
    for (let at = start; at < Math.min(start + perStep, items.length); at++) visit(items[at] as Item);
  };
  for (let start = 0; start < items.length; start += perStep) {
    visitFrom(start);
    yield Infinity;
  }
}

/** `map` for items that each take a while, such as volumes. */
export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Result,
): Work<Result[]> {
  const results: Result[] = [];
  yield* inSteps(items, (item) => results.push(map(item)), LARGE_ITEMS_PER_STEP);
  return results;
}
