import { Crosshair } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { RunEvent } from '../../analysis/types.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { EventList } from '../panel/EventList.tsx';
import { useWorkbench } from '../store.ts';
import { useView } from '../viewStore.ts';
import { consequencesOf } from './landing.ts';
import { holdUntil } from './move.ts';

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
  const analysis = useWorkbench((state) => state.analysis);
  const [query, setQuery] = useState('');

  const candidates = useMemo(() => {
    const own = consequencesOf(analysis, event);
    const lanes = new Map(analysis.actors.map(({ id, title, subtitle }) => [id, `${title} ${subtitle}`]));
    const rank = ({ repeat, index }: RunEvent) => (repeat ? 2 : index < event.index ? 1 : 0);
    return analysis.events
      .filter(({ id }) => !own.has(id))
      .sort((a, b) => rank(a) - rank(b))
      .map((other) => ({
        other,
        words: `${other.label} ${lanes.get(other.actor)} ${other.id}`.toLowerCase(),
      }));
  }, [analysis, event]);

  const terms = query.toLowerCase().split(/\s+/);
  const matches = candidates
    .filter(({ words }) => terms.every((term) => words.includes(term)))
    .map(({ other }) => other);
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
      <form
        className="hold-search"
        onSubmit={(submit) => {
          submit.preventDefault();
          if (matches[0]) choose(matches[0]);
        }}
      >
        <input
          className="field"
          type="search"
          aria-label="Search events"
          placeholder="Search by name or lane"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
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
