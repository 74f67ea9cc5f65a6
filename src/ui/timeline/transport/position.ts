import { bisector } from 'd3-array';
import type { Analysis, Disagreement, RunEvent } from '../../../judge/types.ts';

export interface Position {
  readonly analysis: Analysis;
  readonly playheadMs: number;
  readonly selection: string | null;
}

const byTime = bisector((event: RunEvent) => event.atMs);

/** The selected event, while the playhead is on it. Only it can tell apart the events of one millisecond. */
function eventAtPlayhead({ analysis, playheadMs, selection }: Position): RunEvent | undefined {
  const event = selection === null ? undefined : analysis.event(selection);
  return event?.atMs === playheadMs ? event : undefined;
}

export function eventsPassed(position: Position): number {
  const event = eventAtPlayhead(position);
  return event ? event.index + 1 : byTime.left(position.analysis.events, position.playheadMs);
}

/** The nearest event that passes `test`, after the playhead or before it. */
export function nearestEvent(
  position: Position,
  direction: -1 | 1,
  test: (event: RunEvent) => boolean = () => true,
): RunEvent | undefined {
  const { events } = position.analysis;
  const passed = eventsPassed(position);
  const first = direction > 0 ? passed : passed - (eventAtPlayhead(position) ? 2 : 1);
  for (let index = first; ; index += direction) {
    const event = events[index];
    if (!event || test(event)) return event;
  }
}

/** Findings come first: ordinary lag is visited only in a run that has none. */
export function nearestDisagreement(
  { analysis, playheadMs, selection }: Position,
  direction: -1 | 1,
): Disagreement | undefined {
  const stops = analysis.disagreements.filter(({ finding }) => finding || analysis.findings.length === 0);
  const atStart = playheadMs === 0 && selection === null;
  return direction > 0
    ? stops.find(({ fromMs, eventId }) => fromMs > playheadMs || (atStart && eventId !== null))
    : stops.findLast(({ fromMs }) => fromMs < playheadMs);
}
