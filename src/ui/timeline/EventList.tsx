import type { RunEvent } from '../../judge/types.ts';
import { formatTime } from '../../scenario/text.ts';
import { useRested } from '../state/restedStore.ts';

interface EventListProps {
  readonly events: readonly RunEvent[];
  readonly onChoose: (event: RunEvent) => void;
}

export function EventList({ events, onChoose }: EventListProps) {
  const actors = useRested((state) => state.analysis.actors);
  return (
    <ol className="timed-list">
      {events.map((event) => (
        <li key={event.id}>
          <button type="button" onClick={() => onChoose(event)}>
            <time>{formatTime(event.atMs)}</time>
            <span>
              <span className="soft">{actors.find(({ id }) => id === event.actor)?.title}</span>{' '}
              <span className={event.tone === 'trouble' ? 'trouble' : undefined}>{event.label}</span>
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
