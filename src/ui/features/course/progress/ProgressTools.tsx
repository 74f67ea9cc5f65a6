import { Download, FileUp } from 'lucide-react';
import { useRef, useState } from 'react';
import { Button } from '../../../kit/Button.tsx';
import { Callout } from '../../../kit/Callout.tsx';
import { Dialog } from '../../../kit/Dialog.tsx';
import { describeFailure } from '../../../state/shared-state.ts';
import { LinkButton } from '../LinkButton.tsx';
import { MOST_PROGRESS_BYTES, readProgressFile, writeProgressFile } from './format.ts';
import { addProgress, describeProblem, forgetProgress, useProgress } from './progressStore.ts';

export function ProgressTools() {
  const { progress, problem } = useProgress();
  const [report, setReport] = useState<{ tone: 'info' | 'error'; text: string }>();
  const picker = useRef<HTMLInputElement>(null);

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
        <Button icon={FileUp} onClick={() => picker.current?.click()}>
          Import
        </Button>
        {Object.keys(progress).length > 0 && <StartOver />}
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void importFile(file);
          target.value = '';
        }}
      />
      <div aria-live="polite">{report && <Callout tone={report.tone}>{report.text}</Callout>}</div>
      {problem && problem.reason !== 'corrupt' && (
        <Callout tone="warning">{describeProblem(problem)}</Callout>
      )}
      {problem?.reason === 'corrupt' && (
        <Callout tone="warning">
          The progress in this browser is damaged. Import a file, or begin anew.
        </Callout>
      )}
    </>
  );
}

function StartOver() {
  const [asking, setAsking] = useState(false);
  return (
    <Dialog
      open={asking}
      onOpenChange={setAsking}
      title="Forget your progress?"
      description="Every step will count as not done. An exported file can bring it back."
      trigger={<Button variant="quiet">Start over</Button>}
    >
      <div className="row">
        <Button onClick={() => setAsking(false)}>Keep it</Button>
        <Button onClick={forgetProgress}>Forget it</Button>
      </div>
    </Dialog>
  );
}
