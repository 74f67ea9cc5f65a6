import { Trash2 } from 'lucide-react';
import type { Overview } from '../../../import/inquiry.ts';
import type { Clock, SourceReport } from '../../../import/observations.ts';
import { counted, formatCount } from '../../../scenario/text.ts';
import { DurationField } from '../../kit/DurationField.tsx';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { look, removeSource, useImport } from './importStore.ts';

const ZONES: Readonly<Record<Clock['zone'], string>> = {
  stated: 'the text gives its zone',
  guessed: 'offset guessed from the other lines',
  unknown: 'zone unknown, taken as written',
  'set-by-user': 'offset set by you',
};

interface SourcesTabProps extends Overview {
  /** Shows the lines that were not understood without a click. */
  readonly unfolded?: boolean;
}

export function SourcesTab({ sources, clocks, ambiguities, unfolded = false }: SourcesTabProps) {
  return (
    <>
      {ambiguities.map(({ message }) => (
        <Callout key={message} tone="warning">
          {message}
        </Callout>
      ))}
      {sources.map((source, place) => (
        <section key={source.name} className="import-source" aria-label={source.name}>
          <header>
            <h3>{source.name}</h3>
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Remove ${source.name}`}
              onClick={() => removeSource(place)}
            />
          </header>
          {source.refusal === null ? (
            <p>
              {formatCount(source.understoodLines)} of {counted(source.lines, 'line')} understood.
            </p>
          ) : (
            <Callout tone="error">{source.refusal}</Callout>
          )}
          {clocks
            .filter((clock) => clock.source === place && clock.timing !== 'ordered')
            .map((clock) => (
              <ClockOffset key={clock.id} {...clock} />
            ))}
          <Unread {...source} open={unfolded} />
        </section>
      ))}
    </>
  );
}

function ClockOffset({ id, label, offsetMs, zone, timing, eventCount }: Clock) {
  const offsets = useImport((state) => state.viewing.offsets);
  const { [id]: _own, ...others } = offsets;
  return (
    <div className="import-clock" role="group" aria-label={label}>
      <p>
        {label}
        <span className="soft fine">
          {counted(eventCount, 'event')};{' '}
          {timing === 'relative' && zone !== 'set-by-user' ? 'ages, not times' : ZONES[zone]}{' '}
          {zone === 'set-by-user' && (
            <Button variant="link" onClick={() => look({ offsets: others })}>
              Reset
            </Button>
          )}
        </span>
      </p>
      <DurationField
        label="Offset"
        signed
        valueMs={offsetMs}
        onCommit={(ms) => look({ offsets: { ...others, [id]: ms } })}
      />
    </div>
  );
}

function Unread({ name, unread, unreadLines, open }: SourceReport & { readonly open: boolean }) {
  if (unread.length === 0) return null;
  return (
    <details open={open}>
      <summary>
        {counted(unreadLines, 'line')} not understood
        {unread.length < unreadLines && `, of which ${unread.length} are shown`}
      </summary>
      <ol className="import-lines" tabIndex={0} aria-label={`Lines of ${name} that were not understood`}>
        {unread.map(({ line, text }, place) => (
          <li key={place}>
            <span className="soft">{line}</span>
            <code>{text}</code>
          </li>
        ))}
      </ol>
    </details>
  );
}
