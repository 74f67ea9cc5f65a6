import { useMemo } from 'react';
import { formatTime } from '../../../scenario/text.ts';
import { useLanes } from '../lanes/lanesStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { Belief, EventLink, Headings, partyOf } from './cells.tsx';
import { Pages } from './Pages.tsx';
import { beliefRows } from './rows.ts';

export function BeliefsTable() {
  const analysis = useWorkbench((state) => state.analysis);
  const choices = useLanes();
  const rows = useMemo(() => beliefRows(analysis, choices), [analysis, choices]);
  return (
    <Pages rows={rows}>
      {(page) => (
        <table>
          <caption className="soft">
            What each party believes, and for how long. Only {analysis.run.config.cloud.name} is the truth.
          </caption>
          <Headings titles={['Volume', 'Party', 'Belief', 'From', 'Until', 'Begins with']} />
          <tbody>
            {page.map(({ volume, lane, span }, index) => {
              const event = span.eventId === null ? undefined : analysis.event(span.eventId);
              return (
                <tr key={index}>
                  <td className="soft">{volume}</td>
                  <th scope="row">{partyOf(lane)}</th>
                  <td>
                    <Belief span={span} />
                  </td>
                  <td className="table-time">{formatTime(span.fromMs)}</td>
                  <td className="table-time">
                    {span.untilMs === null ? 'the end' : formatTime(span.untilMs)}
                  </td>
                  <td className="soft">{event && <EventLink event={event} />}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </Pages>
  );
}
