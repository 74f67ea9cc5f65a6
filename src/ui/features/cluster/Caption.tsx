import { Fragment } from 'react';
import { captionAt, notesAt } from '../../../explain/diagram/words.ts';
import { formatInstant } from '../../../scenario/wall-clock.ts';
import { Unbroken } from '../../kit/Unbroken.tsx';
import { useRested } from '../../state/restedStore.ts';
import { selectedEvent } from '../../state/store.ts';
import { usePosition } from './useDiagram.ts';

export function Caption() {
  const analysis = useRested((state) => state.analysis);
  const selected = useRested(selectedEvent);
  const position = usePosition();
  const moment = { analysis, ...position };
  return (
    <p
      className="cluster-caption"
      role="status"
      aria-label="Caption"
      data-notes={analysis.scenario.notes !== undefined}
    >
      <span>
        <b>{formatInstant(analysis.scenario, position.atMs)}.</b>{' '}
        <Unbroken text={captionAt(moment, selected)} />
        {notesAt(moment, selected).map(({ index, atMs, text }) => (
          <Fragment key={index}>
            {' '}
            <span className="tag tag-warning">
              Note{atMs !== null && atMs !== position.atMs && ` at ${formatInstant(analysis.scenario, atMs)}`}
              : {text}
            </span>
          </Fragment>
        ))}
      </span>
    </p>
  );
}
