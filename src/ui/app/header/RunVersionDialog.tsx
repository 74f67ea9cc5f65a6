import { isSameChoice, onVersions, type VersionChoice } from '../../../versions/profiles.ts';
import { Button } from '../../kit/Button.tsx';
import { VersionDialog } from '../../kit/versions/VersionDialog.tsx';
import { openBuilder } from '../../state/builderStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { useVersionChoice } from '../../state/versionChoice.ts';

function runOn(choice: VersionChoice): void {
  const { scenario, edit } = useWorkbench.getState();
  if (!isSameChoice(scenario, choice)) edit(onVersions(scenario, choice));
}

interface RunVersionDialogProps {
  /** The course has no builder to send anyone to. */
  readonly hasBuilder: boolean;
  readonly onClose: () => void;
}

export function RunVersionDialog({ hasBuilder, onClose }: RunVersionDialogProps) {
  const showTimings = () => {
    onClose();
    openBuilder('timings');
  };
  return (
    <VersionDialog
      title="Version"
      description="Runs the same steps on another cluster."
      current={useVersionChoice()}
      onChoose={runOn}
      onClose={onClose}
    >
      {hasBuilder && (
        <p>
          The node grace period and the attacher’s timeout and retry cap follow the release.{' '}
          <Button variant="link" onClick={showTimings}>
            Set them in Timings
          </Button>
        </p>
      )}
    </VersionDialog>
  );
}
