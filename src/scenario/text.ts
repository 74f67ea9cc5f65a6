const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

function seconds(ms: number, decimals: number): string {
  return `${Number((ms / 1000).toFixed(decimals))} s`;
}

function twoUnits(ms: number, largeMs: number, large: string, rest: (ms: number) => string): string {
  const whole = `${Math.floor(ms / largeMs)} ${large}`;
  return ms % largeMs === 0 ? whole : `${whole} ${rest(ms % largeMs)}`;
}

function roundTo(ms: number, stepMs: number): number {
  return Math.round(ms / stepMs) * stepMs;
}

/** An instant, as exact as a reader can use: `15.55 s`, `2 min 3.4 s`, `5 h 12 min 3 s`. */
export function formatTime(ms: number): string {
  if (roundTo(ms, 10) < MINUTE_MS) return seconds(ms, 2);
  if (roundTo(ms, 100) < HOUR_MS)
    return twoUnits(roundTo(ms, 100), MINUTE_MS, 'min', (rest) => seconds(rest, 1));
  return exactTime(roundTo(ms, 1000));
}

/** An instant with nothing rounded off: `1 h 0.25 s`. */
export function exactTime(ms: number): string {
  const parts = [
    [Math.floor(ms / DAY_MS), 'd'],
    [Math.floor((ms % DAY_MS) / HOUR_MS), 'h'],
    [Math.floor((ms % HOUR_MS) / MINUTE_MS), 'min'],
    [(ms % MINUTE_MS) / 1000, 's'],
  ] as const;
  const shown = parts.filter(([amount]) => amount > 0).map(([amount, unit]) => `${amount} ${unit}`);
  return shown.join(' ') || '0 s';
}

/** A length of time, without its sign: `250 ms`, `13.8 s`, `6 min 10 s`. */
export function formatSpan(signedMs: number): string {
  const ms = Math.abs(signedMs);
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (roundTo(ms, 100) < MINUTE_MS) return seconds(ms, ms < 10_000 ? 2 : 1);
  if (roundTo(ms, 1000) < HOUR_MS)
    return twoUnits(roundTo(ms, 1000), MINUTE_MS, 'min', (rest) => seconds(rest, 0));
  if (roundTo(ms, MINUTE_MS) < DAY_MS) {
    return twoUnits(roundTo(ms, MINUTE_MS), HOUR_MS, 'h', (rest) => `${rest / MINUTE_MS} min`);
  }
  return twoUnits(roundTo(ms, HOUR_MS), DAY_MS, 'd', (rest) => `${rest / HOUR_MS} h`);
}

/** `/dev/xvdba` as `xvdba`. */
export function shortDevice(path: string): string {
  return path === '' ? 'no path' : path.replace('/dev/', '');
}

/** `a`, `a and b`, `a, b and c`; beyond `most` items, the rest are counted. */
export function inWords(items: readonly string[], most = 3): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** `3,000`. `toLocaleString` gives the same, but is slow enough to show in a drag. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 run`, `3,000 runs`. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=\.) /);
}

/** 32 hexadecimal digits, with a UUID's hyphens. */
export function asUuid(digits: string): string {
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
