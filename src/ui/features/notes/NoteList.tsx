import { Pencil, Trash2 } from 'lucide-react';
import { useEffect, useId, useRef } from 'react';
import { placeOfNote } from '../../../explain/export/notes.ts';
import { notesOf, type PlacedNote } from '../../../judge/notes.ts';
import { Button } from '../../kit/Button.tsx';
import { bringIntoView, recoverFocus } from '../../kit/focus.ts';
import { attemptOrNotify } from '../../state/attempt.ts';
import { withNoteReplaced } from '../../state/changes/notes.ts';
import { useRested } from '../../state/restedStore.ts';
import { goToNote, useSoughtNote } from './goToNote.ts';
import { setDraft, type NoteDraft } from './noteDrafts.ts';
import { ADD_BUTTON, editInPlace, NoteForm } from './NoteForm.tsx';
import './notes.css';

interface NoteListProps {
  readonly eventId: string | null;
  readonly draft: NoteDraft | undefined;
}

export function NoteList({ eventId, draft }: NoteListProps) {
  const analysis = useRested((state) => state.analysis);
  const notes = notesOf(analysis).filter((note) => eventId === null || note.eventId === eventId);
  return (
    <>
      {notes.length > 0 && (
        <ol className="plain-list note-list">
          {notes.map((note) => (
            <NoteRow key={note.index} note={note} eventId={eventId} draft={draft} />
          ))}
        </ol>
      )}
      {notes.some(({ atMs }) => atMs === null) && (
        <p className="soft fine">A dormant note is kept, and comes back if its event does.</p>
      )}
      {draft && <NoteForm eventId={eventId} draft={draft} />}
    </>
  );
}

function NoteRow({ note, eventId, draft }: NoteListProps & { readonly note: PlacedNote }) {
  const id = useId();
  const analysis = useRested((state) => state.analysis);
  const { number, text, atMs, index } = note;
  const written = analysis.scenario.notes?.[index];
  const row = useRef<HTMLLIElement>(null);
  const isSought = useSoughtNote((sought) => sought === index);
  useEffect(() => {
    if (!isSought || !row.current) return;
    bringIntoView(row.current);
    useSoughtNote.setState(null);
  }, [isSought]);
  const remove = () => {
    attemptOrNotify((scenario) => withNoteReplaced(scenario, written), editInPlace);
    recoverFocus(ADD_BUTTON);
  };
  return (
    <li ref={row} data-dormant={atMs === null}>
      <span className="note-number">{number}</span>
      <button id={id} type="button" onClick={() => goToNote(note)}>
        <bdi>{text}</bdi>
      </button>
      <small className="soft">
        {atMs === null && <span className="tag tag-warning">dormant</span>} {placeOfNote(note, analysis)}
      </small>
      <Button
        variant="quiet"
        icon={Pencil}
        aria-label={`Change note ${number}`}
        aria-describedby={id}
        disabled={draft !== undefined}
        onClick={() => setDraft(eventId, { text, of: written })}
      />
      <Button
        variant="quiet"
        icon={Trash2}
        aria-label={`Remove note ${number}`}
        aria-describedby={id}
        disabled={draft !== undefined}
        onClick={remove}
      />
    </li>
  );
}
