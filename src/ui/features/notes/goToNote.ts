import { create } from 'zustand';
import type { PlacedNote } from '../../../judge/notes.ts';
import { scrubTo } from '../../state/navigate.ts';
import { useWorkbench } from '../../state/store.ts';
import { useView } from '../../state/viewStore.ts';

/** The index of the note that was asked for, until its row has been scrolled to. */
export const useSoughtNote = create<number | null>()(() => null);

/** Brings the playhead to a note, and opens the tab that has its text. */
export function goToNote({ eventId, atMs, index }: PlacedNote): void {
  useWorkbench.getState().select(eventId);
  if (atMs !== null) scrubTo(atMs);
  useView.setState({ tab: eventId === null ? 'story' : 'event' });
  useSoughtNote.setState(index);
}
