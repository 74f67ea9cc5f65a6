const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

const UNITS: readonly (readonly [spelling: RegExp, ms: number])[] = [
  [/^ns$/, 1e-6],
  [/^[uµμ]s$/, 1e-3],
  [/^(ms|msecs?|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(d|days?)$/, 24 * HOUR],
];

const TERM = /\s*(\d+(?:\.\d*)?|\.\d+)\s*(\p{L}+)/guy;

/** Reads a Go duration such as `-1m30s`, or a looser spelling such as `90 sec`, to the nearest millisecond. */
export function parseDuration(text: string): number | undefined {
  const signed = text.trim().toLowerCase();
  const unsigned = signed.replace(/^[-+−]/, '');
  if (unsigned === '0') return 0;

  let totalMs = 0;
  let consumed = 0;
  for (const [term, amount, unit = ''] of unsigned.matchAll(TERM)) {
    const unitMs = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
    if (unitMs === undefined) return undefined;
    totalMs += Number(amount) * unitMs;
    consumed += term.length;
  }
  const wholeMs = Math.round(totalMs);
  if (consumed === 0 || consumed < unsigned.length || !Number.isSafeInteger(wholeMs)) return undefined;
  return wholeMs > 0 && /^[-−]/.test(signed) ? -wholeMs : wholeMs;
}

/** Writes a Go duration without its zero parts: `250ms`, `1.5s`, `6m`, `-1h30s`. */
export function formatDuration(ms: number): string {
  const size = Math.round(Math.abs(ms));
  if (size === 0) return '0s';
  const sign = ms < 0 ? '-' : '';
  if (size < SECOND) return `${sign}${size}ms`;
  const part = (amount: number, unit: string) => (amount > 0 ? `${amount}${unit}` : '');
  return (
    sign +
    part(Math.floor(size / HOUR), 'h') +
    part(Math.floor((size % HOUR) / MINUTE), 'm') +
    part((size % MINUTE) / SECOND, 's')
  );
}
