import type { BugNotes } from '../../library/types.ts';
import { counted, formatSpan } from '../../scenario/text.ts';
import type { Stop } from '../../versions/lines.ts';
import type { Method } from './occurrence.ts';
import { hasOwnFix } from './own-fix.ts';
import type { Range } from './ranges.ts';
import { METHODS, otherWords, outcomeWords, seenElsewhere, spansOf } from './words.ts';

/** A trouble is fixed if a change is shown to end it. A library bug must also reach its own fix within the range. */
export function rangeTitle({ answer, cures, stops }: Range, bug: BugNotes | undefined): string {
  const span = spansOf(stops, stops);
  const where = `${stops.length > 1 ? 'from' : 'in'} ${span}`;
  if (answer === 'occurs') return `Affected ${where}`;
  if (answer === 'not-applicable') return `Not applicable to ${span}`;
  if (answer === 'undecided') return `Undecided ${where}`;
  if (!cures) return `Not affected ${where}`;
  const isFixed = cures.length > 0 && (!bug || stops.some(({ choice }) => hasOwnFix(choice, bug.fix)));
  const until = stops.length > 1 ? `, clear to ${stops.at(-1)?.version}` : '';
  return `${isFixed ? 'Fixed' : 'Gone'} ${stops[0]?.isSample ? 'by' : 'in'} ${stops[0]?.version}${until}`;
}

function placeOf(some: readonly Stop[], { stops }: Range): string {
  return some.length === stops.length ? '' : ` on ${spansOf(some, stops)}`;
}

function methodWords(method: Method, range: Range): string {
  const { answer, methods, searchRuns } = range;
  const own = methods[method];
  if (!own) return '';
  if (method !== 'searched' || answer === 'occurs') return `${METHODS[method]}${placeOf(own, range)}.`;
  const [least, most] = [Math.min(...searchRuns), Math.max(...searchRuns)];
  const runs = `${least === most ? '' : `${least} to `}${counted(most, 'run')}`;
  return `Searched${placeOf(own, range)}, ${runs} each: not found.`;
}

function cureWords({ cures, newDefault }: Range): string {
  if (!cures) return '';
  if (newDefault) {
    const [from, to] = [newDefault.fromMs, newDefault.toMs].map(formatSpan);
    return `Only because ${newDefault.timing} goes from ${from} to ${to}: with ${from} it is back.`;
  }
  if (cures.length === 0) return 'No single switch accounts for it.';
  return `Confirmed by flipping ${cures.length === 1 ? 'that switch' : 'each switch'}.`;
}

/** How a range's answer was reached, and what else goes wrong in it. */
export function rangeNotes(range: Range): string {
  const { answer, scenario, other, seen, stops } = range;
  return [
    seen && `On ${stops[0]?.version}: ${outcomeWords(seen)}.`,
    answer === 'not-applicable' && seenElsewhere(scenario),
    cureWords(range),
    ...(['as-written', 'restated', 'searched'] as const).map((method) => methodWords(method, range)),
    other && otherWords(other, placeOf(other.stops, range)),
  ]
    .filter(Boolean)
    .join(' ');
}
