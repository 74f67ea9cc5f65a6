import type { Line } from '../mention.ts';
import { lastRecordStart } from './landmarks.ts';

/** A longer line is passed on in parts, so that nothing has to hold or search all of it. */
const PART_CHARS = 1 << 16;
const LOOK_BACK_CHARS = 4096;

/* oxlint-disable no-control-regex -- These are what terminals and editors leave in a paste. */
const STRAY_CHARS = /[\0\x1b\xa0\u200b\u201c\u201d\u2018\u2019\u202f\ufeff]/;
const INVISIBLE = /\x1b\[[\d;?]{0,20}[A-Za-z]|[\0\u200b\ufeff]+/g;
/* oxlint-enable no-control-regex */

function cleaned(text: string): string {
  if (!STRAY_CHARS.test(text)) return text;
  return text
    .replace(INVISIBLE, '')
    .replace(/[\xa0\u202f]/g, ' ')
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u2018\u2019]/g, "'");
}

/** Cuts a stream of text into lines, at LF, CRLF or a lone CR. */
export class LineCutter {
  readonly #onLine: (line: Line) => void;
  #rest = '';
  #number = 1;

  constructor(onLine: (line: Line) => void) {
    this.#onLine = onLine;
  }

  push(chunk: string): void {
    const text = this.#rest + chunk;
    // The LF of a CRLF may come with the next chunk.
    const held = text.endsWith('\r') ? '\r' : '';
    const whole = held ? text.slice(0, -1) : text;
    const lines = whole.split(whole.includes('\r') ? /\r{0,2}\n|\r/ : '\n');
    const last = lines.pop() ?? '';
    for (const line of lines) {
      this.#emit(this.#shortened(line));
      this.#number++;
    }
    this.#rest = this.#shortened(last) + held;
  }

  end(): void {
    this.push('\n');
  }

  /** Passes on the first parts of a long line, and gives what is left. */
  #shortened(line: string): string {
    let rest = line;
    while (rest.length > PART_CHARS) {
      const from = PART_CHARS - LOOK_BACK_CHARS;
      const cut = from + (lastRecordStart(rest.slice(from, PART_CHARS)) ?? LOOK_BACK_CHARS);
      this.#emit(rest.slice(0, cut));
      rest = rest.slice(cut);
    }
    return rest;
  }

  #emit(text: string): void {
    this.#onLine({ number: this.#number, text: cleaned(text) });
  }
}
