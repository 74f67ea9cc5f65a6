import { omissionsBefore } from '../../judge/omissions.ts';
import type { Analysis } from '../../judge/types.ts';
import type { LogLine } from './types.ts';

export interface ShownLine {
  readonly line: LogLine;
  /** How many lines it stands for, itself included. */
  readonly count: number;
}

/** Folds each line of a repeated retry or poll into the last one shown that says the same. No count spans an omission. */
export function foldRepeats(
  lines: readonly LogLine[],
  { events, run }: Pick<Analysis, 'events' | 'run'>,
  keptEventId: string | null,
): ShownLine[] {
  const shown: { line: LogLine; count: number }[] = [];
  const latest = new Map<string, { count: number }>();
  for (const line of lines) {
    const key = `${omissionsBefore(run.trace, line.atMs).length}\n${line.source}\n${line.gist}`;
    const alike =
      events[line.eventIndex]?.repeat && line.eventId !== keptEventId ? latest.get(key) : undefined;
    if (alike) {
      alike.count++;
    } else {
      const row = { line, count: 1 };
      shown.push(row);
      latest.set(key, row);
    }
  }
  return shown;
}
