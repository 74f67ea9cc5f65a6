import { LibraryBig } from 'lucide-react';
import { Button } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import { guideTo } from '../../state/guide.ts';
import { useWorkbench } from '../../state/store.ts';

const Gallery = onDemand(async () => (await import('./Gallery.tsx')).Gallery);

/** Names the scenario on screen, and opens the gallery. */
export function LibraryButton() {
  const current = useWorkbench((state) => guideTo(state.analysis).entry);
  const title = useWorkbench((state) => state.scenario.title);
  return (
    <Dialog
      wide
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
      {(close) => <Gallery current={current?.name} onOpened={close} />}
    </Dialog>
  );
}
