import { Plus, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useEffect } from 'react';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { recoverFocus } from '../../kit/focus.ts';
import { Guard } from '../../kit/Guard.tsx';
import { useListener } from '../../kit/useListener.ts';
import type { Drop } from '../../state/useFileDrop.ts';
import { forgetLogs, offer, useImport } from './importStore.ts';
import { fromDrop, fromFiles, fromText } from './logSources.ts';
import { OfferDialog } from './OfferDialog.tsx';
import { PasteForm } from './PasteForm.tsx';
import { ReadingBar } from './ReadingBar.tsx';
import { Result } from './Result.tsx';
import './import.css';

interface ImportViewProps {
  readonly dropped: Drop;
  readonly onClose: () => void;
}

/** The drops that were read already, so that reopening the view does not read the last one again. */
const takenDrops = new WeakSet<Drop>();

/** A paste on the result, outside any field, is more logs. */
function offerPaste({ target, clipboardData }: ClipboardEvent): void {
  const { overview, adding } = useImport.getState();
  if (!overview || adding || !clipboardData || target instanceof HTMLInputElement) return;
  const text = clipboardData.getData('text/plain');
  void offer(text.trim() ? fromText(text) : fromFiles([...clipboardData.files]));
}

export function ImportView({ dropped, onClose }: ImportViewProps) {
  const overview = useImport((state) => state.overview);
  const adding = useImport((state) => state.adding);
  const failure = useImport((state) => state.failure);

  useEffect(() => {
    if (!takenDrops.has(dropped)) void offer(fromDrop(dropped));
    takenDrops.add(dropped);
  }, [dropped]);
  useListener(document, 'paste', offerPaste);

  function close() {
    // Add logs holds for this visit only, so that a later drop is asked about.
    useImport.setState({ adding: false });
    onClose();
  }

  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Content
          className="import"
          onOpenAutoFocus={(event) => {
            if (!overview) event.preventDefault();
          }}
          onCloseAutoFocus={() => recoverFocus()}
          onEscapeKeyDown={(event) => {
            // Escape first discards a time that is half typed.
            if (event.target instanceof HTMLElement && event.target.dataset.typing === 'true')
              event.preventDefault();
          }}
        >
          <header className="import-header">
            <Dialog.Title>Import logs</Dialog.Title>
            <Dialog.Description className="soft">
              They are read in this browser. Nothing is uploaded or stored.
            </Dialog.Description>
            {overview && !adding && (
              <>
                <Button icon={Plus} onClick={() => useImport.setState({ adding: true })}>
                  Add logs
                </Button>
                <Button onClick={forgetLogs}>Start again</Button>
              </>
            )}
            <Dialog.Close asChild>
              <Button icon={X}>Close</Button>
            </Dialog.Close>
          </header>
          <ReadingBar />
          {failure && <Callout tone="error">{failure}</Callout>}
          <Guard name="This view">
            {overview && !adding ? <Result overview={overview} onClose={onClose} /> : <PasteForm />}
          </Guard>
          <OfferDialog />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
