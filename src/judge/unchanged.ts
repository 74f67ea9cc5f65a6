import { indexOf, type Frame } from './history/history.ts';
import type { RunRecord } from './history/run-record.ts';
import type { Judgement } from './judge.ts';

/** A frame in a run's last loop, or in a run that is cut off, is judged by how that run ends. */
function isBeforeTheEnding(frame: Frame, { trace }: RunRecord): boolean {
  return trace.ending === 'settled' && indexOf(frame) <= trace.lastNovelIndex;
}

/**
 * The volumes that a resumed run need not judge again: nothing was wrong with them in the earlier run, and all that
 * happens to them in either comes before the two runs part.
 */
export function unchangedVolumes(run: RunRecord, earlier: Judgement | undefined): ReadonlySet<string> {
  const unchanged = new Set<string>();
  if (!earlier) return unchanged;
  const troubled = new Set(earlier.findings.map(({ volume }) => volume));
  for (const [volume, frames] of run.history.frames) {
    const last = frames.at(-1);
    if (!last || last !== earlier.history.frames.get(volume)?.at(-1) || troubled.has(volume)) continue;
    if (isBeforeTheEnding(last, run) && isBeforeTheEnding(last, earlier)) unchanged.add(volume);
  }
  return unchanged;
}
