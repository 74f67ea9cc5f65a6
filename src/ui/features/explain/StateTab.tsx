import { useMemo, useState } from 'react';
import { stateAt } from '../../../explain/state-at.ts';
import { positionAt } from '../../../judge/history/position.ts';
import { formatTime } from '../../../scenario/text.ts';
import { Glossed } from '../../kit/glossary/Glossed.tsx';
import { Section } from '../../kit/Section.tsx';
import { Select } from '../../kit/Select.tsx';
import { useRested } from '../../state/restedStore.ts';
import { Waiting } from './Waiting.tsx';
import './explain.css';

export function StateTab() {
  const analysis = useRested((state) => state.analysis);
  const playheadMs = useRested((state) => state.playheadMs);
  const selection = useRested((state) => state.selection);
  const position = useMemo(
    () => positionAt(analysis, playheadMs, selection),
    [analysis, playheadMs, selection],
  );
  const [chosen, setChosen] = useState<string | null>(null);
  const volumes = analysis.volumes.map(({ volume }) => volume);
  const last = analysis.events[position.index];
  const event = last?.atMs === position.atMs ? last : undefined;
  const volume = volumes.find((name) => name === chosen) ?? event?.volumes[0] ?? volumes[0];
  return (
    <>
      <header>
        <h2>State at {formatTime(position.atMs)}</h2>
        <p className="soft">
          {event
            ? `Just after “${event.label}”; what it changed is marked.`
            : 'Step, or move the playhead, to see it change.'}
        </p>
      </header>
      <Waiting analysis={analysis} position={position} />
      {volumes.length > 1 && (
        <label className="state-volume">
          Volume
          <Select value={volume} options={volumes.map((name) => [name, name])} onChange={setChosen} />
        </label>
      )}
      {volume !== undefined &&
        stateAt(analysis, volume, position).map(({ title, rows }) => (
          <Section key={title} title={title}>
            <dl className="state-rows">
              {rows.map(({ label, value, was }) => (
                <div key={label} data-changed={was !== null}>
                  <dt className="soft">
                    <Glossed text={label} />
                  </dt>
                  <dd>
                    {value} {was !== null && <span className="soft fine">was: {was}</span>}
                  </dd>
                </div>
              ))}
            </dl>
          </Section>
        ))}
    </>
  );
}
