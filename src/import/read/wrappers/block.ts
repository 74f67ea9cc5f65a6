import type { Line } from '../mention.ts';

/** A format that runs over many lines, such as a description or a JSON document. */
export interface Block {
  /** Takes the line if it belongs to the block. Blank lines are not offered. */
  take(line: Line): boolean;
  close(): void;
}
