/** Work that can be set aside between its steps. Each pause gives the simulated time that it has reached, which is Infinity once the run is over. */
export type Work<Result> = Generator<number, Result, void>;

const ITEMS_PER_STEP = 256;

export function finished<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Goes through events or the like in order, as work that can be set aside. */
export function* inSteps<Item>(items: readonly Item[], visit: (item: Item) => void): Work<void> {
  const visitFrom = (start: number) => {
    for (let at = start; at < Math.min(start + ITEMS_PER_STEP, items.length); at++) visit(items[at] as Item);
  };
  for (let start = 0; start < items.length; start += ITEMS_PER_STEP) {
    visitFrom(start);
    yield Infinity;
  }
}
