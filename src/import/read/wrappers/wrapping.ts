import { mayMatter, recognise } from '../messages/recognise.ts';
import type { Line } from '../mention.ts';

const NARROWEST_WRAP = 50;
const MOST_LINES = 60;
const MOST_CHARS = 16_000;

const OPEN_ENDED = /(?:[:=,(-]|\b(?:for|volume|node|pod|on|from|to|with|is|the)) ?$/;
/** A colon, a header, or the last column before an Event's message. */
const LEAD_IN = /(?:[:=\]}\\]|: ?\\?"|controller|kubelet|scheduler)$/;
const WHOLE_NAME = /(?:\.internal|\b(?:vol|i)-[0-9a-f]{17})$/;
const CUT_ID = /\b(?:vol|i)-[0-9a-f]{0,16}$/;
const SENTENCE = /^(?:#|\d+\. |[A-Z][a-z']*,? (?:[\w',]+ ){2}|[\w -]+:$)/;
const MACHINE_WORDS =
  /["=]|[a-z][A-Z]|node\(s\)|vol-|pvc-|\bi-[0-9a-f]|^Volume is |^The volume (?:is currently|')|^This volume is not safe /;

/** The second line of an error from the AWS SDK. journald gives it a prefix of its own. */
export const SDK_ERROR_TAIL = /^(?:\s|#011)*status code: \d+, request id/;

/** gophercloud puts the body of a refusal on a line of its own, where it would pass for a record in JSON. */
export function isBodyOf(record: readonly Line[], { text }: Line): boolean {
  return (
    /instead\s*$/.test(record.at(-1)?.text.slice(-20) ?? '') &&
    /\{"[a-zA-Z]+": ?\{"(?:message|code)"/.test(text)
  );
}

/**
 * Joins with nothing between, since a break may be inside a word or an id. Where it took the place of a space the
 * words run together, which the patterns of messages allow for.
 */
export function unwrapped(lines: readonly Line[]): string {
  // Spaces at the end of every line are a terminal's padding, and not a part of the text.
  const isPadded = lines.every(({ text }) => /\s/.test(text.slice(-1)));
  let whole = '';
  for (const line of lines) {
    const text = isPadded ? line.text.trimEnd() : line.text;
    whole += /^\w/.test(text) && WHOLE_NAME.test(whole.slice(-24)) ? ` ${text}` : text;
  }
  return whole;
}

function countOf(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function isOpen(text: string): boolean {
  return countOf(text, /"/g) % 2 === 1 || countOf(text, /[{(]/g) > countOf(text, /[})]/g);
}

function isKnown(lines: readonly Line[]): boolean {
  const text = unwrapped(lines);
  return mayMatter(text) && recognise(text) !== null;
}

function isCompletedBy(record: readonly Line[], next: Line): boolean {
  return !isKnown(record) && isKnown([...record, next]);
}

/** Whether a known message on the next line would be a part of this record, and not one of its own. */
export function leadsUpToMessage(record: readonly Line[], isLog: boolean): boolean {
  const [before = '', last = ''] = [record.at(-2)?.text, record.at(-1)?.text];
  const end = last.trimEnd().slice(-20);
  if (end.endsWith('request id:')) return false;
  if (LEAD_IN.test(end)) return true;
  return (
    isLog && (Math.abs(last.length - before.length) <= 1 || isOpen(unwrapped(record)) || !isKnown(record))
  );
}

/** Whether a line with no log header belongs to the record before it. */
export function continues(record: readonly Line[], next: Line, isLog: boolean): boolean {
  const last = record.at(-1);
  if (!last || record.length >= MOST_LINES || last.text.length > MOST_CHARS) return false;
  if (next.number === last.number) return false;
  if (SDK_ERROR_TAIL.test(next.text) || /^[})]$|^ >$/.test(next.text)) return true;
  if (/^\s|^(?:Mounting (?:command|arguments)|Output): /.test(next.text)) return true;
  // People break a long error by hand at the colons between its layers.
  if (
    /:\s*$/.test(last.text) &&
    /^(?:rpc error|operation error|api error|could not) |^rpc error:/.test(next.text)
  )
    return true;
  if (CUT_ID.test(last.text.trimEnd().slice(-24)) && /^[0-9a-f]+\b/.test(next.text)) return true;
  const firstWord = next.text.search(/\s|$/);
  const width = last.text.length + firstWord;
  if (width < NARROWEST_WRAP || width + 1 < next.text.trimEnd().length) return false;
  if (!SENTENCE.test(next.text) || MACHINE_WORDS.test(next.text)) return true;
  return (
    last.text.length === record.at(-2)?.text.length ||
    (isLog && isCompletedBy(record, next)) ||
    OPEN_ENDED.test(last.text.slice(-12)) ||
    isOpen(unwrapped(record))
  );
}
