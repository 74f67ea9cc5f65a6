import type { Mark } from '../../../import/observed-run/types.ts';
import { formatCount } from '../../../scenario/text.ts';

export function markText({ label, times }: Mark): string {
  return times > 1 ? `${label} ×${formatCount(times)}` : label;
}

/** A reason may cite a repeat, which has no mark of its own. */
export function standsFor({ id, lines }: Mark, selection: string | null): boolean {
  return id === selection || lines.some((line) => line.id === selection);
}
