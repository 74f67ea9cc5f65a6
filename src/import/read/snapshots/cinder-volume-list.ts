import type { Line } from '../mention.ts';
import type { Block } from '../wrappers/block.ts';
import type { ReadContext } from '../wrappers/log-record.ts';
import { readCinderVolume } from './cinder-volume.ts';

const RULE = /^\s*\+(?:-+\+){3,}\s*$/;
const HEADING = /^\s*\| ID +\|(?:[\w ]+\|){0,2} Status +\|(?:[\w ]+\|){0,3} Attached to +\|/;
const ROW = /^\s*\|.*\|\s*$/;

function cellsOf(text: string): string[] {
  return text.split('|').map((cell) => cell.trim());
}

/** The table of `openstack volume list`. Its JSON is found as any other is. */
export class CinderVolumeList implements Block {
  readonly #context: ReadContext;
  /** The rule above the heading, until the next line shows whose it is. */
  #top: Line[] = [];
  #columns: string[] | null = null;
  #rulesBelowHeading = 0;

  constructor(context: ReadContext) {
    this.#context = context;
  }

  static startingAt({ text }: Line, context: ReadContext): CinderVolumeList | null {
    return RULE.test(text) || HEADING.test(text) ? new CinderVolumeList(context) : null;
  }

  take(line: Line): boolean {
    if (this.#columns === null) return this.#head(line);
    if (this.#rulesBelowHeading === 2) return false;
    if (!RULE.test(line.text)) return this.#row(line, this.#columns);
    this.#rulesBelowHeading++;
    this.#context.recorder.counts.settle([line], true);
    return true;
  }

  close(): void {
    if (this.#columns === null) this.#context.recorder.counts.settle(this.#top, false);
  }

  #head(line: Line): boolean {
    if (HEADING.test(line.text)) {
      this.#columns = cellsOf(line.text);
      this.#context.recorder.counts.settle([...this.#top, line], true);
    } else if (this.#top.length > 0) return false;
    else this.#top = [line];
    return true;
  }

  #row(line: Line, columns: readonly string[]): boolean {
    if (!ROW.test(line.text)) return false;
    const row = Object.fromEntries(cellsOf(line.text).map((cell, at) => [columns[at] ?? '', cell]));
    // A server that is given by its name is left out later, since that need not be the name of its node.
    const servers = [...(row['Attached to'] ?? '').matchAll(/Attached to (\S+) on /g)];
    const data = { ...row, 'Attached to': servers.map(([, id]) => ({ server_id: id })) };
    const lines = [line];
    this.#context.recorder.counts.settle(lines, readCinderVolume(this.#context, { lines }, data));
    return true;
  }
}
