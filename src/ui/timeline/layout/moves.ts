import { formatSpan } from '../../../scenario/text.ts';
import { clamp, rounded, type PlotArea } from '../../kit/geometry/plotArea.ts';
import type { TimelineInput } from '../input.ts';

/** A timing edit, drawn as the ghost of the event's old place and an arc to its new one. */
export interface Move {
  readonly eventId: string;
  readonly actor: string;
  readonly ghostX: number;
  readonly x: number;
  readonly text: string;
}

export function describeShift(shiftMs: number): string {
  return `moved ${formatSpan(Math.abs(shiftMs))} ${shiftMs < 0 ? 'earlier' : 'later'}`;
}

export function layoutMoves(input: TimelineInput, { scale, width }: PlotArea): Move[] {
  const nearView = (ms: number) => rounded(clamp(scale.x(ms), -20, width + 20));
  return input.edits.flatMap(({ edit, status }) => {
    const event = input.event(edit.event);
    if (!event || status !== 'applied' || 'fault' in edit || event.atMs === event.plannedMs) return [];
    const [ghostX, x] = [nearView(event.plannedMs), nearView(event.atMs)];
    if (Math.max(ghostX, x) < 0 || Math.min(ghostX, x) > width) return [];
    const awaited = 'after' in edit ? input.event(edit.after) : undefined;
    const text = awaited ? `held until “${awaited.label}”` : describeShift(event.atMs - event.plannedMs);
    return [{ eventId: event.id, actor: event.actor, ghostX, x, text }];
  });
}
