import { group } from 'd3-array';
import type { TraceEvent } from '../../../src/model/trace.ts';
import { describeChange, fieldKey, type Change } from '../changes.ts';
import type { ModelChange } from './model-changes.ts';

/** For the loops that are too quick to record: the kubelet's look at its containers, and the 100 and 300 ms passes. */
export const TOLERANCE_MS = 2000;

export interface Difference {
  readonly atMs: number;
  readonly kind: 'missing' | 'extra' | 'time' | 'order';
  readonly text: string;
}

interface Pair {
  readonly model: ModelChange;
  readonly real: Change;
  /** Its place among the recorded changes. */
  readonly place: number;
}

export const seconds = (atMs: number) => `${(atMs / 1000).toFixed(1)} s`;

/** Each change comes after every change in an event that led to its own. */
function outOfOrder(pairs: readonly Pair[]): Difference[] {
  const byEvent = group(pairs, ({ model }) => model.event);
  return pairs.flatMap(({ model, real, place }) => {
    for (let cause: TraceEvent | null = model.event.cause; cause; cause = cause.cause) {
      const late = byEvent.get(cause)?.find((each) => each.place > place);
      if (!late) continue;
      const text = `${describeChange(real)} came before ${describeChange(late.real)}, which causes it in the model`;
      return [{ atMs: real[0], kind: 'order', text } as const];
    }
    return [];
  });
}

/**
 * Pairs the changes of each field one to one and in order, so a change that either side lacks always shows. Only in
 * the last moments of a recording may one be alone, since its partner could be just beyond the end.
 */
export function differencesBetween(
  modelled: readonly ModelChange[],
  recorded: readonly Change[],
  durationMs: number,
): Difference[] {
  const model = group(modelled, ({ change }) => fieldKey(change));
  const real = group(recorded, fieldKey);
  const found: Difference[] = [];
  const pairs: Pair[] = [];
  for (const key of new Set([...model.keys(), ...real.keys()])) {
    const [ours, theirs] = [[...(model.get(key) ?? [])], [...(real.get(key) ?? [])]];
    while (ours.length + theirs.length > 0) {
      const [own, other] = [ours[0], theirs[0]];
      if (own && other && own.change[4] === other[4] && own.change[0] < durationMs + TOLERANCE_MS) {
        pairs.push({ model: own, real: other, place: recorded.indexOf(other) });
        ours.shift();
        theirs.shift();
      } else if (other && other[0] <= (own?.change[0] ?? Infinity)) {
        found.push({ atMs: other[0], kind: 'missing', text: `the model lacks ${describeChange(other)}` });
        theirs.shift();
      } else if (own) {
        found.push({
          atMs: own.change[0],
          kind: 'extra',
          text: `only the model has ${describeChange(own.change)}`,
        });
        ours.shift();
      }
    }
  }
  for (const {
    model: { change },
    real: other,
  } of pairs) {
    if (Math.abs(change[0] - other[0]) <= TOLERANCE_MS) continue;
    const text = `${describeChange(other)} is at ${seconds(change[0])} in the model, and really at ${seconds(other[0])}`;
    found.push({ atMs: Math.min(change[0], other[0]), kind: 'time', text });
  }
  return [...found, ...outOfOrder(pairs)]
    .filter(({ atMs }) => atMs < durationMs - TOLERANCE_MS)
    .toSorted((a, b) => a.atMs - b.atMs);
}

export function describeDifference({ atMs, text }: Difference): string {
  return `${seconds(atMs)}: ${text}`;
}
