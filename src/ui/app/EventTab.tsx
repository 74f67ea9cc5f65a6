import { useState } from 'react';
import { whyNoEarlier } from '../../explain/earlier.ts';
import { explainEvent } from '../../explain/explain-event.ts';
import { nameFromId } from '../../judge/summary/event-name.ts';
import type { Analysis, RunEvent } from '../../judge/types.ts';
import { formatTime } from '../../scenario/text.ts';
import { formatInstant } from '../../scenario/wall-clock.ts';
import { CommandButton } from '../timeline/commands/CommandButton.tsx';
import { EditControls } from '../timeline/editing/EditControls.tsx';
import { Glossed } from '../kit/glossary/Glossed.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { useRested } from '../state/restedStore.ts';
import { selectedEvent } from '../state/store.ts';
import { goToEvent } from '../state/navigate.ts';
import { EditList } from '../features/build/EditList.tsx';
import { Notes } from '../features/notes/Notes.tsx';
import { EventList } from '../timeline/EventList.tsx';
import { Section } from '../kit/Section.tsx';

const WindowList = onDemand(async () => (await import('../features/races/windows/List.tsx')).List);
const LogLines = onDemand(async () => (await import('../features/logs/EventLogSection.tsx')).EventLogSection);

const TOOLS = ['cause', 'effect', 'previousInLane', 'nextInLane', 'frame', 'cancel'] as const;

export function EventTab() {
  const analysis = useRested((state) => state.analysis);
  const selection = useRested((state) => state.selection);
  const event = useRested(selectedEvent);
  if (selection === null) {
    return <p className="soft">Click a dot, or press Step, to see what an event does and to change it.</p>;
  }

  const edits = analysis.edits.filter(({ edit }) => edit.event === selection);
  if (!event) {
    return (
      <>
        <h2>This event does not happen in this run</h2>
        {edits.length === 0 && <p>It would be {nameFromId(selection, analysis.run.config.cloud)}.</p>}
        <EditList outcomes={edits} />
        <Notes key={selection} eventId={selection} />
        <Section title="Event id">
          <code className="soft">{selection}</code>
        </Section>
      </>
    );
  }

  const { route, description, causes, effects, upstream, assumption, faults } = explainEvent(analysis, event);
  const times = new Set([formatTime(event.atMs), formatInstant(analysis.scenario, event.atMs)]);
  return (
    <>
      <header>
        <h2>{event.label}</h2>
        <p className="soft">{[route, ...times, ...placeInFold(analysis, event)].join(' · ')}</p>
      </header>
      <p>
        <Glossed text={description} />
      </p>
      <Notes key={event.id} eventId={event.id} />
      <Section title="Change it">
        <EditControls key={event.id} event={event} faults={faults} />
        <EditList outcomes={edits} />
        {assumption !== null && <p className="soft fine">{assumption}</p>}
        <HowEarly analysis={analysis} event={event} />
      </Section>
      <WindowList />
      {causes.length > 0 && (
        <Section title="Why it happened">
          <EventList events={causes} onChoose={goToEvent} />
        </Section>
      )}
      {effects.length > 0 && (
        <Section title="What it leads to">
          <EventList events={effects} onChoose={goToEvent} />
        </Section>
      )}
      <LogLines event={event} />
      {upstream !== null && (
        <Section title="Upstream">
          <p>{upstream}</p>
        </Section>
      )}
      <Section title="Event id">
        <code className="soft">{event.id}</code>
      </Section>
      <div className="panel-tools">
        {TOOLS.map((id) => (
          <CommandButton key={id} id={id} variant="quiet" iconOnly />
        ))}
      </div>
    </>
  );
}

/** The answer takes a few runs, so it is worked out only when it is asked for. */
function HowEarly({ analysis, event }: { readonly analysis: Analysis; readonly event: RunEvent }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="soft fine" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>How early can it come?</summary>
      {open && <p>{whyNoEarlier(analysis, event)}</p>}
    </details>
  );
}

function placeInFold({ folds }: Analysis, event: RunEvent): string[] {
  const fold = folds.find(({ actor, events }) => actor === event.actor && events.includes(event));
  if (!fold) return [];
  const place = fold.events.indexOf(event) + 1;
  return [
    fold.endless
      ? `number ${place} of an endless loop`
      : `${place} of ${fold.events.length} alike${fold.isAbridged ? ' that are shown' : ''}`,
  ];
}
