import { firstThatFits, type Measure } from '../../../kit/geometry/text.ts';

/** The first wording that fits, or else the last one cut short. A name must show, and its tip has it whole. */
export function fitted(wordings: readonly string[], room: number, measure: Measure, strong = false): string {
  const whole = firstThatFits(wordings, room, measure, strong);
  if (whole !== null) return whole;
  const letters = Array.from(wordings.at(-1) ?? '').slice(0, Math.max(Math.floor(room / 3), 0));
  while (letters.length > 0 && measure(`${letters.join('')}…`, strong) > room) letters.pop();
  return letters.length > 0 ? `${letters.join('')}…` : '';
}
