import type { Analysis } from '../types.ts';

/** A place in a run: just after the event `index`, at `atMs`. Before the first event, `index` is -1. */
export interface Position {
  readonly index: number;
  readonly atMs: number;
}

/** Several events can share an instant. If the selected one is among them, the place is just after that one. */
export function positionAt(analysis: Analysis, playheadMs: number, selection: string | null): Position {
  const selected = selection === null ? undefined : analysis.event(selection);
  const index =
    selected?.atMs === playheadMs
      ? selected.index
      : analysis.events.findLastIndex(({ atMs }) => atMs <= playheadMs);
  return { index, atMs: playheadMs };
}
