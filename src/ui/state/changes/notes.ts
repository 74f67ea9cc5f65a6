import { dequal } from 'dequal/lite';
import { withNotes } from '../../../scenario/notes.ts';
import type { PinnedNote, Scenario } from '../../../scenario/types.ts';
import { reread } from '../../../scenario/reread.ts';

/** Adds, changes or removes a note. If `old` has gone, as it may have by Undo, its replacement is added. */
export function withNoteReplaced(
  scenario: Scenario,
  old: PinnedNote | undefined,
  ...replacement: PinnedNote[]
): Scenario {
  const { notes = [] } = scenario;
  const index = notes.findIndex((note) => dequal(note, old));
  return reread(withNotes(scenario, notes.toSpliced(index < 0 ? notes.length : index, 1, ...replacement)));
}
