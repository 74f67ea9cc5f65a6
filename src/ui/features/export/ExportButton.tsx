import { Download } from 'lucide-react';
import { Button } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import type { Slots } from '../../timeline/Plot.tsx';

const ExportView = onDemand(async () => (await import('./ExportView.tsx')).ExportView);

export function ExportButton(slots: Slots) {
  return (
    <Dialog
      wide
      title="Export this run"
      description="For a bug report, a post-mortem or a slide. Nothing is uploaded."
      trigger={<Button icon={Download}>Export</Button>}
    >
      <ExportView {...slots} />
    </Dialog>
  );
}
