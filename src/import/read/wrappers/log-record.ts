import type { Found, SourceRecorder } from '../source-recorder.ts';
import type { When } from '../mention.ts';
import { peel, type Header } from './header.ts';
import { envelopeOf } from './json-records.ts';
import { parseJson } from './loose-data.ts';
import type { Surroundings } from './surroundings.ts';

/** What every reader of a form writes to, and what it knows of the text around. */
export interface Desk {
  readonly recorder: SourceRecorder;
  readonly surroundings: Surroundings;
}

const DEEPEST_ENVELOPE = 4;

/** Reads a log record in any wrapper, or in several, one inside another. Says whether it was understood. */
export function readLogRecord(desk: Desk, found: Found, text: string, outer?: Header, depth = 0): boolean {
  const { message, header } = peel(text, outer);
  const json = /^(?:\S+\s){0,3}?(?=\{")/.exec(message);
  const inner =
    json && depth < DEEPEST_ENVELOPE && envelopeOf(parseJson(message.slice(json[0].length)), header());
  if (inner) return readLogRecord(desk, found, inner.text, inner.header, depth + 1);

  const { recorder, surroundings } = desk;
  const isKnown = recorder.message(found, message, () => {
    const { stamp, host = surroundings.host, pid } = header();
    const when: When = stamp ? { timing: 'exact', stamp } : { timing: 'ordered' };
    return { ...surroundings.setting('log', when), host, pid };
  });
  return recorder.versions(found, message) || isKnown;
}
