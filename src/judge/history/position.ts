import { bisector } from 'd3-array';
import type { TraceEvent } from '../../model/trace.ts';
import type { RunRecord } from './run-record.ts';
import type { Analysis } from '../types.ts';

/** A place in a run: just after the event `index`, at `atMs`. Before the first event, `index` is -1. */
export interface Position {
  readonly index: number;
  readonly atMs: number;
}

const byTime = bisector(({ atMs }: TraceEvent) => atMs);

/** The place after all that occurs up to a time. */
export function positionAfter({ trace }: RunRecord, atMs: number): Position {
  return { index: byTime.right(trace.events, atMs) - 1, atMs };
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
