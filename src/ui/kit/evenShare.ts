const INVERSE_GOLDEN_RATIO = 0.618_034;

/** The shares for 1, 2, 3 and so on cover 0 to 1 evenly, however soon they stop. */
export function evenShare(count: number): number {
  return (count * INVERSE_GOLDEN_RATIO) % 1;
}
