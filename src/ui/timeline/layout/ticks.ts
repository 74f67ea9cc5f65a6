import { pairs, range } from 'd3-array';
import { formatSpan } from '../../../analysis/format.ts';
import { clamp, overlaps, rounded, type Extent, type Frame } from './frame.ts';
import { roundestBetween } from './roundest.ts';

const SAMPLE_PX = 12;
const TICK_GAP_PX = 22;
const SQUEEZED_FROM_MS = 10_000;
const SQUEEZED_MS_PER_PX = 250;

export interface Tick extends Extent {
  readonly kind: 'time' | 'squeeze' | 'tail';
  readonly x: number;
  readonly text: string;
}

export interface Squeeze extends Extent {
  readonly lengthMs: number;
}

export interface Ruler {
  readonly ticks: readonly Tick[];
  readonly squeezes: readonly Squeeze[];
  /** Where the stub begins, if it is in view. */
  readonly tailX: number | null;
}

export function ruler(frame: Frame, tail: { readonly fromMs: number; readonly text: string }): Ruler {
  const { scale, width, measure } = frame;
  const tailX = rounded(Math.max(scale.x(tail.fromMs), 0));
  const squeezes = pairs(scale.knotsMs.filter((ms) => ms <= tail.fromMs))
    .map(([from, until]) => ({ left: scale.x(from), right: scale.x(until), lengthMs: until - from }))
    .filter(({ left, right }) => left >= 0 && right <= width)
    .filter(
      ({ left, right, lengthMs }) =>
        lengthMs >= Math.max(SQUEEZED_FROM_MS, (right - left) * SQUEEZED_MS_PER_PX),
    );

  const ticks: Tick[] = [];
  const offer = (kind: Tick['kind'], x: number, text: string, gap: number) => {
    const size = measure(text);
    const left = rounded(clamp(x - size / 2, 0, width - size));
    const tick = { kind, x: rounded(x), text, left, right: left + size };
    const clear = (other: Tick) => !overlaps(tick, other, other.kind === 'time' ? gap : 10);
    if (x >= 0 && x <= width && ticks.every(clear)) ticks.push(tick);
  };

  if (tailX < width) offer('tail', (tailX + width) / 2, tail.text, 0);
  offer('time', scale.x(0), tickText(0), 0);
  for (const { left, right, lengthMs } of squeezes.toSorted((a, b) => b.lengthMs - a.lengthMs)) {
    offer('squeeze', (left + right) / 2, `+${formatSpan(Math.round(lengthMs / 1000) * 1000)}`, 10);
  }
  const candidates = range(0, width, SAMPLE_PX)
    .map((x) => roundestBetween(scale.ms(x), scale.ms(x + SAMPLE_PX)))
    .filter(({ ms }) => ms > 0)
    .sort((a, b) => b.stepMs - a.stepMs);
  for (const { ms } of candidates) {
    const x = scale.x(ms);
    if (!squeezes.some(({ left, right }) => x > left + 1 && x < right - 1))
      offer('time', x, tickText(ms), TICK_GAP_PX);
  }

  return { ticks, squeezes, tailX: tailX < width ? tailX : null };
}

/** Exact and short: ticks are round numbers, and neighbours may differ by one millisecond. */
function tickText(ms: number): string {
  const parts = [
    [Math.floor(ms / 3_600_000), 'h'],
    [Math.floor(ms / 60_000) % 60, 'min'],
    [(ms % 60_000) / 1000, 's'],
  ] as const;
  const shown = parts.filter(([amount]) => amount > 0).map(([amount, unit]) => `${amount} ${unit}`);
  return shown.join(' ') || '0 s';
}
