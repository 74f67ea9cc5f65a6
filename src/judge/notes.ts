import type { Analysis } from './types.ts';

/** One of a scenario's notes, at its place in a run. */
export interface PlacedNote {
  readonly text: string;
  /** Null if its event does not occur in this run. */
  readonly atMs: number | null;
  /** Null for a note that is pinned to a time. */
  readonly eventId: string | null;
  /** Its place in `Scenario.notes`. */
  readonly index: number;
  /** Its place in the order of time, from 1. Pictures and lists show it. */
  readonly number: number;
}

/** In order of time, and then those whose event does not occur. */
export function notesOf({ scenario, event }: Pick<Analysis, 'scenario' | 'event'>): PlacedNote[] {
  return (scenario.notes ?? [])
    .map((note, index) => ({
      text: note.text,
      atMs: 'event' in note ? (event(note.event)?.atMs ?? null) : note.atMs,
      eventId: 'event' in note ? note.event : null,
      index,
    }))
    .sort((a, b) => (a.atMs ?? Number.MAX_VALUE) - (b.atMs ?? Number.MAX_VALUE))
    .map((note, place) => ({ ...note, number: place + 1 }));
}
