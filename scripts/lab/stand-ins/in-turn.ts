/** Gives a queue that does one piece of work at a time, so that writes reach the API server in order. */
export function inTurn(): (work: () => Promise<unknown>) => void {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    last = last.then(work);
  };
}
