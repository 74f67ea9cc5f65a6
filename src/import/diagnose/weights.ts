import type { Signatures } from './learn.ts';
import learned from './signatures.json' with { type: 'json' };

const { healthy, healthyRuns, bugs }: Signatures = learned;

/** What is left of a sign's weight once a single healthy run shows it too. */
const HEALTHY_DISCOUNT = 0.35;
/** A sign that this share of the healthy runs show is routine, and weighs nothing. */
const ROUTINE_SHARE = 0.25;

const bugCounts = new Map<string, number>();
for (const sign of Object.values(bugs).flatMap(Object.keys))
  bugCounts.set(sign, (bugCounts.get(sign) ?? 0) + 1);

export function signatureOf(bug: string): Readonly<Record<string, string>> {
  return bugs[bug] ?? {};
}

/** True if no healthy run shows it. */
export function isAlarming(sign: string): boolean {
  return !(sign in healthy);
}

export function isKnown(sign: string): boolean {
  return bugCounts.has(sign);
}

/** The fewer bugs and the fewer healthy runs show a sign, the more it tells. */
export function weightOf(sign: string): number {
  const rarity = Math.log(1 + Object.keys(bugs).length / (1 + (bugCounts.get(sign) ?? 1)));
  const healthyShare = (healthy[sign] ?? 0) / healthyRuns;
  return healthyShare === 0
    ? rarity
    : rarity * HEALTHY_DISCOUNT * Math.max(1 - healthyShare / ROUTINE_SHARE, 0);
}
