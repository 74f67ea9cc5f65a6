import { useState } from 'react';
import { createPortal } from 'react-dom';
import { decodeLink } from '../../../scenario/link.ts';
import { whenWorkedOut } from '../../state/longRuns.ts';
import { courseHashIn } from '../../state/visit.ts';
import { Callout } from '../../kit/Callout.tsx';
import { Dialog, type Openable } from '../../kit/Dialog.tsx';
import { loadComponents } from '../../kit/loadComponents.ts';
import { onFirstInput } from '../../kit/onDemand.tsx';
import { openScenarioFile } from '../../state/files.ts';
import { describeFailure, openSharedState } from '../../state/shared-state.ts';
import { useFileDrop } from '../../state/useFileDrop.ts';
import '../../kit/share.css';

const OpenForm = onFirstInput(async () => (await import('./OpenForm.tsx')).OpenForm);

/** It also takes dropped files, so it stays mounted while it is closed. */
export function OpenDialog({ open, onOpenChange }: Openable) {
  const [failure, setFailure] = useState<string>();
  const isFileHeld = useFileDrop(openFiles);

  function show(isOpen: boolean, withFailure?: string) {
    onOpenChange(isOpen);
    setFailure(withFailure);
  }

  function openFiles([file, ...others]: readonly File[]) {
    if (others.length > 0) show(true, 'Drop one file at a time.');
    else if (file) {
      openScenarioFile(file).then(
        () => show(false),
        (error: unknown) => show(true, describeFailure(file.name, error)),
      );
    }
  }

  async function openLink(text: string) {
    try {
      await loadComponents();
      const courseHash = courseHashIn(text);
      const shared = courseHash ? undefined : decodeLink(text);
      show(false);
      if (courseHash) location.assign(courseHash);
      else if (shared) whenWorkedOut(shared.scenario, () => openSharedState(shared));
    } catch (error) {
      show(true, describeFailure('the link', error));
    }
  }

  return (
    <>
      <Dialog
        open={open}
        onOpenChange={show}
        title="Open a run"
        description="It replaces the work on screen, and Undo brings that back."
      >
        <OpenForm onLink={(text) => void openLink(text)} onFile={(file) => openFiles([file])} />
        {failure && <Callout tone="error">{failure}</Callout>}
      </Dialog>
      {isFileHeld &&
        createPortal(
          <div className="share-drop">Drop a scenario file to open it, or logs to import them</div>,
          document.body,
        )}
    </>
  );
}
