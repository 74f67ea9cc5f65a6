import { notesOf, type PlacedNote } from '../../judge/notes.ts';
import { nameOf } from '../../judge/summary/event-name.ts';
import type { Analysis } from '../../judge/types.ts';
import { formatInstant } from '../../scenario/wall-clock.ts';

/** `4 min`, `09:26:05 UTC, on “delete web-0”`, or that its event does not happen. `escape` is for the event's name. */
export function placeOfNote(
  { atMs, eventId }: PlacedNote,
  { scenario, event, run }: Analysis,
  escape = (name: string) => name,
): string {
  const name = eventId === null ? '' : escape(nameOf(eventId, event, run.config.cloud));
  if (atMs === null) return `On ${name}, which does not happen in this run`;
  return formatInstant(scenario, atMs) + (name && `, on ${name}`);
}

/** A line of plain text for each note. */
export function noteLines(analysis: Analysis): string[] {
  return notesOf(analysis).map((note) => `${note.number}. ${placeOfNote(note, analysis)}: ${note.text}`);
}
