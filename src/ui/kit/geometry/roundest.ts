const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

const STEPS_MS = [
  ...[24, 6, 1].map((hours) => hours * HOUR),
  ...[30, 10, 5, 1].map((minutes) => minutes * MINUTE),
  ...[30, 10, 5, 1].map((seconds) => seconds * SECOND),
  ...[500, 100, 50, 10, 5],
];

/** The roundest whole number of milliseconds in a range, with the step that it is a multiple of. */
export function roundestBetween(fromMs: number, untilMs: number): { ms: number; stepMs: number } {
  const nearest = (stepMs: number) => Math.round((fromMs + untilMs) / 2 / stepMs) * stepMs || 0;
  const stepMs = STEPS_MS.find((step) => nearest(step) >= fromMs && nearest(step) <= untilMs) ?? 1;
  return { ms: nearest(stepMs), stepMs };
}
