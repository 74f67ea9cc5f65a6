import type { Interval } from '../../../judge/types.ts';

/** Joins the intervals that overlap, and keeps what each stretch was made of. */
export function joined<Item extends Interval>(items: readonly Item[]): (Interval & { items: Item[] })[] {
  const stretches: { fromMs: number; untilMs: number | null; items: Item[] }[] = [];
  for (const item of items.toSorted((a, b) => a.fromMs - b.fromMs)) {
    const last = stretches.at(-1);
    if (last && item.fromMs <= (last.untilMs ?? Infinity)) {
      last.untilMs =
        last.untilMs === null || item.untilMs === null ? null : Math.max(last.untilMs, item.untilMs);
      last.items.push(item);
    } else stretches.push({ fromMs: item.fromMs, untilMs: item.untilMs, items: [item] });
  }
  return stretches;
}
