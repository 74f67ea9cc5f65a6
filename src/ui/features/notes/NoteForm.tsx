import { useEffect, useId, useRef, useState } from 'react';
import type { Scenario } from '../../../scenario/types.ts';
import { formatInstant } from '../../../scenario/wall-clock.ts';
import { Button } from '../../kit/Button.tsx';
import { useEscape } from '../../kit/escape.ts';
import { recoverFocus } from '../../kit/focus.ts';
import { attempt } from '../../state/attempt.ts';
import { withNoteReplaced } from '../../state/changes/notes.ts';
import { useRested } from '../../state/restedStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { setDraft, type NoteDraft } from './noteDrafts.ts';

export const ADD_BUTTON = '[data-adds-note]';

/** Other changes bring the playhead to the selected event, since they may have moved it. */
export function editInPlace(scenario: Scenario): void {
  const { edit, seek, playheadMs } = useWorkbench.getState();
  edit(scenario);
  seek(playheadMs);
}

export function NoteForm({ eventId, draft }: { readonly eventId: string | null; readonly draft: NoteDraft }) {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [problem, setProblem] = useState<string>();
  const playheadMs = useRested((state) => state.playheadMs);
  const now = useRested(({ scenario }) => formatInstant(scenario, playheadMs));
  const { text, of } = draft;
  const playhead = { atMs: playheadMs };

  const close = () => {
    setDraft(eventId, undefined);
    recoverFocus(ADD_BUTTON);
  };
  const save = (pin = of ?? (eventId === null ? playhead : { event: eventId })) => {
    const refusal = attempt((scenario) => withNoteReplaced(scenario, of, { ...pin, text }), editInPlace);
    setProblem(refusal);
    if (!refusal) close();
  };
  useEscape(close);
  useEffect(() => {
    // The form also comes back with its tab, and the arrow keys must then go on along the tabs.
    if (document.activeElement?.role !== 'tab') field.current?.focus();
  }, []);

  return (
    <div className="note-form">
      <label htmlFor={id} className="soft fine">
        {of ? 'Change the note' : eventId === null ? `Note at ${now}` : 'Note on this event'}
      </label>
      <textarea
        ref={field}
        id={id}
        className="field"
        rows={3}
        dir="auto"
        value={text}
        aria-invalid={problem !== undefined}
        aria-describedby={problem && `${id}-problem`}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => setDraft(eventId, { ...draft, text: target.value })}
        onKeyDown={(press) => {
          if (press.key !== 'Enter' || press.nativeEvent.isComposing) return;
          press.preventDefault();
          save();
        }}
      />
      {problem && (
        <p id={`${id}-problem`} className="trouble fine" role="alert">
          {problem}
        </p>
      )}
      <div className="row">
        <Button onClick={() => save()}>Save note</Button>
        <Button variant="quiet" onClick={close}>
          Cancel
        </Button>
        {of && eventId === null && (
          <Button variant="link" onClick={() => save(playhead)}>
            Save and move to {now}
          </Button>
        )}
      </div>
    </div>
  );
}
