import * as v from 'valibot';
import { quote } from './error.ts';

// `Date.parse` is not given what was typed: it takes a time with no zone for the viewer's, and 30 February for 2 March.

const DATE_AND_TIME =
  /^([12]\d{3})[-/](\d\d?)[-/](\d\d?)(?:[T\s]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(.*))?$/i;
/** Go prints the name of a zone after its offset. */
const ZONE = /^(?:Z|UTC|GMT|(?:UTC|GMT)?\s*([-+−])(0?\d|1[0-4])(?::?([0-5]\d))?(?:\s+[A-Z]{3,5})?)$/i;
const EXAMPLE = '2026-03-14T09:26:00Z';
const ZONE_ADVICE = 'End it with Z for UTC, or with an offset such as +01:00.';

const twoDigits = (digits = '') => digits.padStart(2, '0');

function read(text: string, refuse: (problem: string) => never): string {
  const [, year, month, day, hour, minute, second, fraction = '', zone] =
    DATE_AND_TIME.exec(text.trim()) ?? [];
  if (!hour)
    return refuse(`${year ? 'has no time of day' : 'is not a date and time'}. Write it like ${EXAMPLE}.`);

  const date = [year, month, day].map(twoDigits).join('-');
  const time = [hour, minute, second].map(twoDigits).join(':');
  const exists = (instant: string) => String(new Date(`${instant}Z`).toJSON()).startsWith(instant);
  if (!exists(`${date}T00:00`))
    return refuse('has a date that does not exist. The order is year, month, day.');
  if (!exists(`${date}T${time}`)) return refuse('has a time of day that does not exist.');

  if (!zone) return refuse(`has no time zone. ${ZONE_ADVICE}`);
  const [known, sign, hours, minutes] = ZONE.exec(zone) ?? [];
  if (!known) return refuse(`ends in ${quote(zone)}, which is not an offset from UTC. ${ZONE_ADVICE}`);
  const size = `${twoDigits(hours)}:${twoDigits(minutes)}`;
  const millis = `.${fraction.padEnd(3, '0').slice(0, 3)}`.replace('.000', '');
  return `${date}T${time}${millis}${size === '00:00' ? 'Z' : (sign === '+' ? '+' : '-') + size}`;
}

/** A date, a time and a zone as people and programs write them, and RFC 3339 once read. */
export const startsAt = v.pipe(
  v.string(),
  // For the JSON Schema, which cannot run the parser above.
  v.metadata({
    pattern: String.raw`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)$`,
    examples: [EXAMPLE],
  }),
  v.rawTransform(({ dataset: { value }, addIssue, NEVER }) =>
    read(value, (problem) => {
      addIssue({ message: `${quote(value)} ${problem}` });
      return NEVER;
    }),
  ),
);
