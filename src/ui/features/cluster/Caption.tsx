import { captionAt } from '../../../explain/diagram/words.ts';
import { notesOf } from '../../../judge/notes.ts';
import { formatInstant } from '../../../scenario/wall-clock.ts';
import { useRested } from '../../state/restedStore.ts';
import { selectedEvent } from '../../state/store.ts';
import { usePosition } from './useDiagram.ts';

export function Caption() {
  const analysis = useRested((state) => state.analysis);
  const selected = useRested(selectedEvent);
  const position = usePosition();
  const note = notesOf(analysis).find(
    ({ atMs, eventId }) => atMs === position.atMs && (eventId === null || eventId === selected?.id),
  );
  return (
    <p className="cluster-caption" role="status" aria-label="Caption">
      <span>
        <b>{formatInstant(analysis.scenario, position.atMs)}.</b>{' '}
        {captionAt({ analysis, ...position }, selected)}{' '}
        {note && <span className="tag tag-warning">Note: {note.text}</span>}
      </span>
    </p>
  );
}
