import { max, rollup, sum } from 'd3-array';
import { EVENT_KINDS } from '../../model/log/meanings.ts';
import { clauseOf } from '../words.ts';
import type { Signatures } from './learn.ts';
import learned from './signatures.json' with { type: 'json' };

const { healthy, healthyRuns, bugs }: Signatures = learned;

/** What is left of a sign's weight once a single healthy run shows it too. */
const HEALTHY_DISCOUNT = 0.6;
/** A sign that this share of the healthy runs show is routine, and weighs nothing. */
const ROUTINE_SHARE = 0.25;
/** A sign that more of the bugs show than this says that something is wrong, but not what. */
const SPECIFIC_SHARE = 0.4;
/** What is left of a sign's weight beside a stronger one about the same kind of event. */
const ECHO_DISCOUNT = 0.35;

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

export function isSpecific(sign: string): boolean {
  return (bugCounts.get(sign) ?? 0) <= SPECIFIC_SHARE * Object.keys(bugs).length;
}

const CLAUSES = EVENT_KINDS.map(clauseOf);

/** One failure gives several signs: bare, with its cause, repeated. Only the strongest counts in full. */
export function totalWeight(signs: readonly string[], weigh = weightOf): number {
  const families = rollup(
    signs,
    (alike) => ECHO_DISCOUNT * sum(alike, weigh) + (1 - ECHO_DISCOUNT) * (max(alike, weigh) ?? 0),
    (sign) => CLAUSES.find((clause) => sign.startsWith(clause)) ?? sign,
  );
  return sum(families.values());
}
