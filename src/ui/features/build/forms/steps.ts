const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/** Below each size, the step that is worth a click. */
const STEPS_MS: readonly (readonly [belowMs: number, stepMs: number])[] = [
  [10, 1],
  [100, 5],
  [SECOND, 100],
  [MINUTE, SECOND],
  [10 * MINUTE, 10 * SECOND],
  [2 * HOUR, MINUTE],
];

export const PRESETS_MS = [
  ...[0, 100, 500],
  ...[1, 3, 5, 10, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 3, 5, 10, 30].map((minutes) => minutes * MINUTE),
  HOUR,
];

/** The next round duration up or down. No step is smaller than `finestMs`. */
export function stepped(ms: number, direction: -1 | 1, finestMs = 1): number {
  const size = direction < 0 ? ms - 1 : ms;
  const stepMs = Math.max(STEPS_MS.find(([belowMs]) => size < belowMs)?.[1] ?? HOUR, finestMs);
  return Math.max((Math.floor(size / stepMs) + (direction < 0 ? 0 : 1)) * stepMs, 0);
}
