import { Download, RotateCcw } from 'lucide-react';
import { Button } from '../kit/Button.tsx';
import { Callout } from '../kit/Callout.tsx';
import type { CrashProps } from '../kit/Guard.tsx';
import { saveScenarioFile } from '../state/files.ts';
import { useWorkbench } from '../state/store.ts';
import { useScenarioChange } from './useScenarioChange.ts';

export function Crash({ name, cause, retry }: CrashProps) {
  // An undo or another scenario often gets past the fault.
  useScenarioChange(retry);
  return (
    <div className="crash">
      <Callout tone="error">
        <p>
          <strong>{name} has crashed.</strong> Your scenario is safe, and helps in a bug report.
        </p>
        <code>{cause.slice(0, 300)}</code>
        <div className="row">
          <Button icon={Download} onClick={() => saveScenarioFile(useWorkbench.getState().scenario)}>
            Save the scenario
          </Button>
          <Button icon={RotateCcw} onClick={retry}>
            Try again
          </Button>
        </div>
      </Callout>
    </div>
  );
}
