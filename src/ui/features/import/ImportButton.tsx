import { Dialog } from 'radix-ui';
import { useEffect, useState } from 'react';
import { Button } from '../../kit/Button.tsx';
import { onDemand } from '../../kit/onDemand.tsx';
import { offerDropsTo } from '../../state/useFileDrop.ts';
import { areLogs } from './areLogs.ts';

const ImportView = onDemand(async () => (await import('./ImportView.tsx')).ImportView);

export function ImportButton() {
  const [open, setOpen] = useState(false);
  const [dropped, setDropped] = useState<readonly File[]>([]);

  useEffect(
    () =>
      offerDropsTo(async (files) => {
        if (!open && !(await areLogs(files))) return false;
        setDropped(files);
        setOpen(true);
        return true;
      }),
    [open],
  );

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger asChild>
        <Button variant="quiet">Import logs</Button>
      </Dialog.Trigger>
      {open && <ImportView dropped={dropped} onClose={() => setOpen(false)} />}
    </Dialog.Root>
  );
}
