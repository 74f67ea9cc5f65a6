import type { Analysis, RunEvent } from '../../../analysis/types.ts';

/** The same run with its events changed for drawing. Whoever edits an event takes it from the original. */
export function recast(analysis: Analysis, change: (event: RunEvent) => RunEvent): Analysis {
  const events = analysis.events.map(change);
  return { ...analysis, events, event: (id) => events[analysis.event(id)?.index ?? -1] };
}

/** Lit events count as telling ones, so that the axis makes room for them too. */
export function spotlit(analysis: Analysis, lit: ReadonlySet<string> | null): Analysis {
  if (!lit) return analysis;
  return recast(analysis, (event) =>
    lit.has(event.id) ? { ...event, weight: 'major', repeat: false } : event,
  );
}
