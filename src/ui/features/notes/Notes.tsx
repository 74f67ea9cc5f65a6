import { Button } from '../../kit/Button.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import { Section } from '../../kit/Section.tsx';
import { useRested } from '../../state/restedStore.ts';
import { setDraft, useNoteDrafts } from './noteDrafts.ts';

const NoteList = onDemand(async () => (await import('./NoteList.tsx')).NoteList);

/** The notes on one event, or with no `eventId` all of them. Until there is one, this is only a link. */
export function Notes({ eventId = null }: { readonly eventId?: string | null }) {
  const hasNotes = useRested(({ scenario }) =>
    scenario.notes?.some((note) => eventId === null || ('event' in note && note.event === eventId)),
  );
  const draft = useNoteDrafts(({ drafts }) => drafts.get(eventId));
  const add = (
    <p>
      <Button variant="link" data-adds-note onClick={() => setDraft(eventId, { text: '' })}>
        Add a note {eventId === null ? 'at the playhead' : 'to this event'}
      </Button>
    </p>
  );
  if (!hasNotes && !draft) return add;
  return (
    <Section title="Notes">
      <NoteList eventId={eventId} draft={draft} />
      {!draft && add}
    </Section>
  );
}
