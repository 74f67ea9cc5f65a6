import type { PinnedNote, Scenario } from './types.ts';

export function withoutNotes({ notes: _, ...scenario }: Scenario): Scenario {
  return scenario;
}

/** A scenario with no notes lacks the field, as it does when it is read. */
export function withNotes(scenario: Scenario, notes: readonly PinnedNote[]): Scenario {
  return notes.length > 0 ? { ...scenario, notes } : withoutNotes(scenario);
}

/** Copies the notes and `startsAt` of the second scenario onto the first. */
export function withNotesAndStart(scenario: Scenario, { notes, startsAt }: Scenario): Scenario {
  return notes || startsAt
    ? { ...scenario, ...(notes && { notes }), ...(startsAt && { startsAt }) }
    : scenario;
}

/** Gives each note that is pinned to an event the id that `newId` has for it. */
export function withNoteIds(scenario: Scenario, newId: (id: string, index: number) => string): Scenario {
  const { notes = [] } = scenario;
  return withNotes(
    scenario,
    notes.map((note, index) => ('event' in note ? { ...note, event: newId(note.event, index) } : note)),
  );
}

/** The event of each note that is pinned to one. */
export function notedIds({ notes = [] }: Scenario): string[] {
  return notes.flatMap((note) => ('event' in note ? [note.event] : []));
}
