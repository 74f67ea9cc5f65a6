import { firstThatFits, type Measure } from '../../../kit/geometry/text.ts';

/** The first wording that fits, or else the last one cut short. A name must show, and its tip has it whole. */
export function fitted(wordings: readonly string[], room: number, measure: Measure, strong = false): string {
  const whole = firstThatFits(wordings, room, measure, strong);
  if (whole !== null) return whole;
  // The disks of a StatefulSet differ only in their ordinal.
  const [, name = '', ordinal = ''] = /^(.*?)(-\d{1,3})?$/s.exec(wordings.at(-1) ?? '') ?? [];
  const letters = Array.from(name).slice(0, Math.max(Math.floor(room / 3), 0));
  const cut = () => `${letters.join('')}…${ordinal}`;
  while (letters.length > 0 && measure(cut(), strong) > room) letters.pop();
  return letters.length > 0 ? cut() : '';
}
