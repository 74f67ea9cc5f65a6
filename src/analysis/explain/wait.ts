import type { About } from '../../model/events.ts';
import type { TraceEvent } from '../../model/simulate.ts';
import { formatSpan, formatTime } from '../format.ts';
import type { Position } from '../position.ts';
import type { Analysis, RunEvent } from '../types.ts';

/** One link in the answer to "why is it waiting?". */
export interface Wait {
  /** What blocks, as a sentence. */
  readonly guard: string;
  /** The timer or event that will release it, or that none will. Null where a later link says so. */
  readonly release: string | null;
  readonly event: RunEvent | null;
  /** True if nothing in this run releases it. */
  readonly endless: boolean;
}

export interface Viewpoint extends Position {
  readonly analysis: Analysis;
}

export type Matcher = (about: About, event: TraceEvent) => boolean;

export function upcoming({ analysis, index }: Viewpoint, matches: Matcher): RunEvent | undefined {
  const found = analysis.run.trace.events.find(
    (event) => event.index > index && matches(event.route.about, event),
  );
  return found && analysis.events[found.index];
}

export function whenFrom({ atMs: nowMs }: Position, atMs: number): string {
  return atMs <= nowMs ? 'now' : `at ${formatTime(atMs)}, in ${formatSpan(atMs - nowMs)}`;
}

/** A link whose own cause follows. */
export function because(guard: string): Wait {
  return { guard, release: null, event: null, endless: false };
}

export function forEver(guard: string, release = 'No timer is running that would change that.'): Wait {
  return { guard, release, event: null, endless: true };
}

/** A link that the next matching event releases. `happens` is a clause, to which the time is added. */
export function until(
  view: Viewpoint,
  guard: string,
  happens: string,
  matches: Matcher,
  otherwise?: string,
): Wait {
  const event = upcoming(view, matches);
  return event
    ? { guard, release: `${happens} ${whenFrom(view, event.atMs)}.`, event, endless: false }
    : forEver(guard, otherwise);
}

/** The same for a loop's next round, which lies beyond the trace once the run has settled. */
export function untilRetry(view: Viewpoint, guard: string, happens: string, matches: Matcher): Wait {
  return until(
    view,
    guard,
    happens,
    matches,
    'It goes round again in the same way, and nothing comes of it.',
  );
}
