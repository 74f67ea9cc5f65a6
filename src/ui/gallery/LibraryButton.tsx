import { LibraryBig } from 'lucide-react';
import { useState } from 'react';
import { guideTo } from '../guide/guide.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { useWorkbench } from '../store.ts';

const Gallery = onDemand(async () => (await import('./Gallery.tsx')).Gallery);

/** Names the scenario on screen, and opens the gallery. */
export function LibraryButton() {
  const [open, setOpen] = useState(false);
  const current = useWorkbench((state) => guideTo(state.analysis).entry);
  const title = useWorkbench((state) => state.scenario.title);
  return (
    <Dialog
      wide
      open={open}
      onOpenChange={setOpen}
      title="Library"
      description="Real bugs, each beside its healthy twin, and a few runs in which all goes well."
      trigger={
        <Button icon={LibraryBig}>
          <span className="visually-hidden">Scenario </span>
          {(title === undefined || title === current?.title) && <span className="soft">Library:</span>}{' '}
          <span className="menu-label">{title ?? current?.title ?? 'Untitled scenario'}</span>
        </Button>
      }
    >
      <Gallery current={current?.name} onOpened={() => setOpen(false)} />
    </Dialog>
  );
}
