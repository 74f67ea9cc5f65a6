const SECOND_MS = 1000;
const MINUTE_MS = 60 * SECOND_MS;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** Every run starts at 10:00 on 1 December, so the longest one, of 30 days, stays within the month. */
const START_MS = 10 * HOUR_MS;
const MONTH = '12';

function padded(value: number, digits: number): string {
  return String(Math.floor(value)).padStart(digits, '0');
}

function wallClock(atMs: number) {
  const ms = START_MS + atMs;
  const time = [(ms % DAY_MS) / HOUR_MS, (ms % HOUR_MS) / MINUTE_MS, (ms % MINUTE_MS) / SECOND_MS];
  return {
    day: padded(1 + ms / DAY_MS, 2),
    time: time.map((part) => padded(part, 2)).join(':'),
    millis: padded(ms % SECOND_MS, 3),
  };
}

/** klog's `MMDD hh:mm:ss.micros`. `micros` counts within the millisecond. */
export function klogTime(atMs: number, micros: number): string {
  const { day, time, millis } = wallClock(atMs);
  return `${MONTH}${day} ${time}.${millis}${padded(micros, 3)}`;
}

/** `time.Time.String`. */
export function goTime(atMs: number, year: number): string {
  const { day, time, millis } = wallClock(atMs);
  return `${year}-${MONTH}-${day} ${time}${`.${millis}`.replace(/\.?0+$/, '')} +0000 UTC`;
}

/** `time.Duration.String`, for less than an hour. */
export function goDuration(ms: number): string {
  if (ms < SECOND_MS) return `${ms}ms`;
  const seconds = `${(ms % MINUTE_MS) / SECOND_MS}s`;
  return ms < MINUTE_MS ? seconds : `${Math.floor(ms / MINUTE_MS)}m${seconds}`;
}

const UNITS = { s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

const AGE_UNITS: readonly (readonly [belowMs: number, keyof typeof UNITS, (keyof typeof UNITS)?])[] = [
  [2 * MINUTE_MS, 's'],
  [10 * MINUTE_MS, 'm', 's'],
  [3 * HOUR_MS, 'm'],
  [8 * HOUR_MS, 'h', 'm'],
  [2 * DAY_MS, 'h'],
  [8 * DAY_MS, 'd', 'h'],
];

/** kubectl's `duration.HumanDuration`. */
export function age(ms: number): string {
  const [, large, small] = AGE_UNITS.find(([belowMs]) => ms < belowMs) ?? [Infinity, 'd'];
  const rest = small ? Math.floor((ms % UNITS[large]) / UNITS[small]) : 0;
  return `${Math.floor(ms / UNITS[large])}${large}${rest > 0 ? `${rest}${small}` : ''}`;
}
