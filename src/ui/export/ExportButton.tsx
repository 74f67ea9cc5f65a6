import { Download } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { onDemand } from '../kit/onDemand.tsx';

const ExportView = onDemand<object>(async () => (await import('./ExportView.tsx')).ExportView);

export function ExportButton() {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      wide
      open={open}
      onOpenChange={setOpen}
      title="Export this run"
      description="For a bug report, a post-mortem or a slide. Nothing is uploaded."
      trigger={<Button icon={Download}>Export</Button>}
    >
      <ExportView />
    </Dialog>
  );
}
