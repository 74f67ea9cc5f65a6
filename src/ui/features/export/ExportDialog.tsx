import { Dialog, type Openable } from '../../kit/Dialog.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import type { Slots } from '../../timeline/Plot.tsx';

const ExportView = onDemand(async () => (await import('./ExportView.tsx')).ExportView);

export function ExportDialog({ slots, ...dialog }: Openable & { readonly slots: Slots }) {
  return (
    <Dialog
      wide
      title="Export this run"
      description="For a bug report, a post-mortem or a slide. Nothing is uploaded."
      {...dialog}
    >
      <ExportView {...slots} />
    </Dialog>
  );
}
