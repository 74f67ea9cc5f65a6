import { Download } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { Dialog } from '../../../kit/Dialog.tsx';
import { FileButton } from '../../../kit/FileButton.tsx';
import { describeFailure } from '../../../state/shared-state.ts';
import { LinkButton } from '../LinkButton.tsx';
import { MOST_PROGRESS_BYTES, readProgressFile, writeProgressFile } from './format.ts';
import { addProgress, describeProblem, forgetProgress, useProgress } from './progressStore.ts';

const DAMAGED = 'The progress in this browser is damaged. Import a file, or begin anew.';

export function ProgressTools() {
  const { progress, problem } = useProgress();
  const [report, setReport] = useState<{ tone: 'info' | 'error'; text: string }>();

  async function importFile(file: File) {
    try {
      const steps = readProgressFile(await file.slice(0, MOST_PROGRESS_BYTES).text());
      addProgress(steps);
      const text = `Finished steps in ${file.name}: ${Object.keys(steps).length}. They are added to yours.`;
      setReport({ tone: 'info', text });
    } catch (error) {
      setReport({ tone: 'error', text: `${describeFailure(file.name, error)} Your progress is unchanged.` });
    }
  }

  return (
    <>
      <div className="row">
        <LinkButton
          icon={Download}
          download="volrace-progress.json"
          href={`data:application/json,${encodeURIComponent(writeProgressFile(progress))}`}
        >
          Export
        </LinkButton>
        <FileButton label="Import" onFile={(file) => void importFile(file)} />
        {Object.keys(progress).length > 0 && <StartOver />}
      </div>
      <div aria-live="polite">{report && <Callout tone={report.tone}>{report.text}</Callout>}</div>
      {problem && (
        <Callout tone="warning">{problem.reason === 'corrupt' ? DAMAGED : describeProblem(problem)}</Callout>
      )}
    </>
  );
}

function StartOver() {
  return (
    <Dialog
      title="Forget your progress?"
      description="Every step will count as not done. An exported file can bring it back."
      trigger={<Button variant="quiet">Start over</Button>}
    >
      {(close) => (
        <div className="row">
          <Button onClick={close}>Keep it</Button>
          <Button onClick={forgetProgress}>Forget it</Button>
        </div>
      )}
    </Dialog>
  );
}
