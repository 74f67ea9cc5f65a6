import type { SourceReport } from '../observations.ts';
import type { Line } from './mention.ts';

const SAMPLE_SIZE = 200;
const SAMPLE_CHARS = 400;
const WORTH_SHOWING = /[vV]olume|vol-|pvc-|ttach|etach|Warning/;

export function cutShort(text: string, chars: number): string {
  return text.length > chars ? `${text.slice(0, chars)}…` : text;
}

/** Counts lines, which arrive in order. A line in several parts is understood if any part is. */
export class LineCounts {
  #lines = 0;
  #understood = 0;
  #open: Line | null = null;
  #openIsUnderstood = false;
  readonly #telling: Line[] = [];
  readonly #others: Line[] = [];

  settle(lines: readonly Line[], understood: boolean): void {
    for (const line of lines) {
      if (this.#open === null || line.number > this.#open.number) {
        this.#close();
        this.#open = line;
      }
      this.#openIsUnderstood ||= understood;
    }
  }

  totals(): Pick<SourceReport, 'lines' | 'understoodLines' | 'unreadLines' | 'unread'> {
    this.#close();
    const sample = [...this.#telling, ...this.#others].slice(0, SAMPLE_SIZE);
    return {
      lines: this.#lines,
      understoodLines: this.#understood,
      unreadLines: this.#lines - this.#understood,
      unread: sample.map(({ number, text }) => ({ line: number, text })).sort((a, b) => a.line - b.line),
    };
  }

  #close(): void {
    if (this.#open === null) return;
    this.#lines++;
    if (this.#openIsUnderstood) this.#understood++;
    else if (this.#telling.length < SAMPLE_SIZE) this.#sample(this.#open);
    this.#open = null;
    this.#openIsUnderstood = false;
  }

  #sample({ number, text }: Line): void {
    const list = WORTH_SHOWING.test(text) ? this.#telling : this.#others;
    if (list.length < SAMPLE_SIZE) list.push(structuredClone({ number, text: cutShort(text, SAMPLE_CHARS) }));
  }
}
