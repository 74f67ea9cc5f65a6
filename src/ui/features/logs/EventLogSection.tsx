import { logsOf } from '../../../cluster/logs/run-logs.ts';
import type { RunEvent } from '../../../judge/types.ts';
import { Section } from '../../kit/Section.tsx';
import { isLong } from '../../state/longRuns.ts';
import { useRested } from '../../state/restedStore.ts';
import { Caution, Message } from './Message.tsx';
import './logs.css';

const MOST_SHOWN = 6;

export function EventLogSection({ event }: { readonly event: RunEvent }) {
  // Writing the logs costs nearly as much as the run, so they wait for a drag to end.
  const run = useRested(({ drag, analysis }) =>
    drag && isLong(drag.analysis) ? null : (drag?.analysis ?? analysis).run,
  );
  if (!run) return null;
  const { lines, postings } = logsOf(run);
  const isOwn = ({ eventId }: { readonly eventId: string }) => eventId === event.id;
  const entries = [
    ...lines.filter(isOwn),
    ...postings.filter(isOwn).map((posting) => ({
      ...posting,
      source: `${posting.reason} event on ${posting.object.kind === 'persistentvolume' ? 'the PV' : posting.object.name}`,
    })),
  ];
  if (entries.length === 0) return null;
  return (
    <Section title="In a real log">
      {entries.slice(0, MOST_SHOWN).map(({ source, message, caution }, index) => (
        <div key={index} className="log-excerpt">
          <span className="log-source">{source}</span>
          <code className="log-text">
            <Message text={message} />
          </code>
          <Caution text={caution} />
        </div>
      ))}
      <p className="soft fine">
        {entries.length > MOST_SHOWN && `The Logs tab has ${entries.length - MOST_SHOWN} more. `}
        Simulated, with made-up ids.
      </p>
    </Section>
  );
}
