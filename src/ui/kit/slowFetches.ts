import { create } from 'zustand';

/** A shorter wait is over before a sign of it could be read. */
const SLOW_MS = 500;

/** How many fetches of the page's own code are taking long. */
export const useSlowFetches = create<number>()(() => 0);

/** Counts a fetch among the slow ones for as long as it is one. */
export function watched<Result>(fetching: Promise<Result>): Promise<Result> {
  let isCounted = false;
  const timer = setTimeout(() => {
    isCounted = true;
    useSlowFetches.setState((count) => count + 1);
  }, SLOW_MS);
  return fetching.finally(() => {
    clearTimeout(timer);
    if (isCounted) useSlowFetches.setState((count) => count - 1);
  });
}
