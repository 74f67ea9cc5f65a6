import { leftOutMs } from '../../engine/trace.ts';
import type { Position } from '../../judge/history/position.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { opening, type Claim, type Statement } from '../../model/statement.ts';
import { formatSpan, formatTime } from '../../scenario/text.ts';

/** One link in the answer to "why is it waiting?". */
export interface Wait {
  /** What blocks, as a sentence. */
  readonly guard: string;
  /** The timer or event that will release it, or that none will. Null where a later link says so. */
  readonly release: string | null;
  readonly event: RunEvent | null;
  /** True if nothing in this run releases it. */
  readonly endless: boolean;
  /** All that the guard and the release say of the run. */
  readonly claims: readonly Claim[];
}

export interface Viewpoint extends Position {
  readonly analysis: Analysis;
}

/** Something that would release a wait. Its words are a clause, to which the time is added. */
export interface Release extends Statement {
  /** The event at which it next happens in the run. */
  readonly next: (view: Viewpoint) => RunEvent | undefined;
}

const AFTER_OMISSION = 'at a time that is not known, since rounds that only repeat are left out here';

export function whenFrom({ atMs: nowMs }: Position, atMs: number): string {
  return atMs <= nowMs ? 'now' : `at ${formatTime(atMs)}, in ${formatSpan(atMs - nowMs)}`;
}

/** The same for what a loop brings about, counting from `fromMs`. An omission in between would make it seem later. */
export function whenDue(view: Viewpoint, fromMs: number, dueMs: number): string {
  return leftOutMs(view.analysis.run.trace, fromMs, dueMs) > 0 ? AFTER_OMISSION : whenFrom(view, dueMs);
}

/** A link whose own cause follows. */
export function because(guard: Statement): Wait {
  return { guard: opening(guard).text, release: null, event: null, endless: false, claims: guard.claims };
}

export function forEver(guard: Statement, release = 'No timer is running that would change that.'): Wait {
  return { ...because(guard), release, endless: true };
}

/** A link that `release` ends. `otherwise` says why it does not, in a run where it never happens. */
export function until(view: Viewpoint, guard: Statement, release: Release, otherwise?: string): Wait {
  const event = release.next(view) ?? null;
  const claims = [...guard.claims, ...release.claims.map((claim) => ({ ...claim, event }))];
  if (!event) return { ...forEver(guard, otherwise), claims };
  return {
    ...because(guard),
    release: `${release.text} ${whenDue(view, view.atMs, event.atMs)}.`,
    event,
    claims,
  };
}

/** The same for a loop's next round, which lies beyond the trace once the run has settled. */
export function untilRetry(view: Viewpoint, guard: Statement, release: Release): Wait {
  const isInLastLoop = view.index > view.analysis.run.trace.lastNovelIndex;
  const otherwise = isInLastLoop
    ? 'It goes round again in the same way, and nothing comes of it.'
    : 'It gets no further.';
  return until(view, guard, release, otherwise);
}
