import { Crosshair } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { RunEvent } from '../../../judge/types.ts';
import { timingEditOf } from '../../../scenario/edits.ts';
import { formatTime } from '../../../scenario/text.ts';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { SearchField } from '../../kit/SearchField.tsx';
import { EventList } from '../EventList.tsx';
import { useRested } from '../../state/restedStore.ts';
import { useView } from '../../state/viewStore.ts';
import { holdSearch } from './holdChoices.ts';
import { holdUntil } from '../../state/move.ts';

const LISTED = 150;

export function HoldDialog({ event }: { readonly event: RunEvent }) {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      trigger={<Button>Hold until…</Button>}
      title={`Hold “${event.label}” until…`}
      description="It waits for the event you choose, wherever later edits move that one. Events that follow from it are not listed."
    >
      <Choices event={event} close={() => setOpen(false)} />
    </Dialog>
  );
}

function Choices({ event, close }: { readonly event: RunEvent; readonly close: () => void }) {
  const analysis = useRested((state) => state.analysis);
  const [query, setQuery] = useState('');

  const search = useMemo(() => holdSearch(analysis, event), [analysis, event]);
  const matches = search(query);
  const replaced = timingEditOf(analysis.scenario, event.id);
  const choose = (awaited: RunEvent) => {
    close();
    holdUntil(event, awaited);
  };
  const pickDot = () => {
    close();
    useView.setState({ holding: event.id });
  };

  return (
    <>
      {replaced && (
        <Callout tone="warning">
          An event has one timing edit, so this replaces its {'after' in replaced ? 'present hold' : 'shift'}.
          A hold only delays: it counts from the event’s own time, {formatTime(event.plannedMs)}.
        </Callout>
      )}
      <form
        className="hold-search"
        onSubmit={(submit) => {
          submit.preventDefault();
          if (matches[0]) choose(matches[0]);
        }}
      >
        <SearchField
          label="Search events"
          placeholder="Search by name or lane"
          value={query}
          onType={setQuery}
        />
        <Button icon={Crosshair} onClick={pickDot}>
          Pick a dot
        </Button>
      </form>
      <div className="hold-choices">
        <EventList events={matches.slice(0, LISTED)} onChoose={choose} />
        {matches.length === 0 && <p className="soft">No event matches.</p>}
        {matches.length > LISTED && <p className="soft">Search to reach {matches.length - LISTED} more.</p>}
      </div>
    </>
  );
}
