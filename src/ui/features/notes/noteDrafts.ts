import type { PinnedNote } from '../../../scenario/types.ts';
import { createChoices } from '../../state/openings.ts';

export interface NoteDraft {
  readonly text: string;
  /** The note that is being changed. Absent for a new one. */
  readonly of?: PinnedNote;
}

/** What is being typed, by the event whose tab it is in, and under null for the Story tab. It outlasts a change of tab. */
export const useNoteDrafts = createChoices<{
  readonly drafts: ReadonlyMap<string | null, NoteDraft | undefined>;
}>({
  drafts: new Map(),
});

export function setDraft(eventId: string | null, draft: NoteDraft | undefined): void {
  useNoteDrafts.setState(({ drafts }) => ({ drafts: new Map(drafts).set(eventId, draft) }));
}
