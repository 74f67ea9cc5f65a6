import type { ReactNode } from 'react';
import type { Analysis } from '../../../judge/types.ts';
import { formatTime } from '../../../scenario/text.ts';
import { DelayControls } from '../editing/EditControls.tsx';
import { chooseEvent } from '../../state/move.ts';
import { describeShift } from '../layout/moves.ts';
import { Belief, EventLink, partyOf } from './cells.tsx';
import type { BeliefRow, EventRow } from './rows.ts';

interface EventLineProps {
  readonly row: EventRow;
  readonly analysis: Analysis;
  readonly selected: boolean;
  readonly tabStop: boolean;
}

export function EventLine({ row, analysis, selected, tabStop }: EventLineProps) {
  const { event, beliefs, dropped } = row;
  const cause = event.causeId === null ? undefined : analysis.event(event.causeId);
  const lane = analysis.actors.find(({ id }) => id === event.actor);
  const actor = lane?.title === 'kubelet' ? `${lane.title} ${lane.subtitle}` : lane?.title;
  const time = formatTime(event.atMs);
  const change = ({ volume, lane: party, span }: BeliefRow, words: ReactNode) => (
    <p key={`${party.id} ${span.fromMs}`}>
      <span className="soft">
        {partyOf(party)}
        {analysis.volumes.length > 1 && ` (${volume})`}:
      </span>{' '}
      {words}
    </p>
  );
  return (
    <tr data-row={event.id} data-at-ms={event.atMs} data-selected={selected}>
      <td className="table-time">{time}</td>
      <td className="table-actor">{actor}</td>
      <th scope="row">
        <button
          type="button"
          className={event.tone === 'trouble' ? 'table-link trouble' : 'table-link'}
          tabIndex={tabStop ? 0 : -1}
          aria-label={`${event.label}, ${actor}, ${time}`}
          aria-pressed={selected}
          onClick={() => chooseEvent(event)}
        >
          {event.label}
        </button>
        {notesOn(row).map((note) => (
          <span key={note} className="tag">
            {note}
          </span>
        ))}
        {selected && <DelayControls event={event} />}
      </th>
      <td className="soft">{cause && <EventLink event={cause} />}</td>
      <td>
        {dropped.map((belief) => change(belief, `no longer ${belief.span.label}`))}
        {beliefs.map((belief) => change(belief, <Belief span={belief.span} />))}
      </td>
    </tr>
  );
}

/** In words, what the timeline shows by a dot's look. */
function notesOn({ event: { tone, atMs, plannedMs }, fold }: EventRow): string[] {
  const shiftMs = atMs - plannedMs;
  return [
    tone === 'trouble' && 'trouble',
    tone === 'failure' && 'refusal',
    shiftMs !== 0 && describeShift(shiftMs),
    fold !== undefined &&
      (fold.endless ? 'repeats for ever' : `${fold.isAbridged ? 'over ' : ''}${fold.events.length} times`),
  ].filter((note) => note !== false);
}
