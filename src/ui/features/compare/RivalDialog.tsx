import { objectionOfCloud } from '../../../scenario/check-cloud.ts';
import { onVersions, isSameChoice, type VersionChoice } from '../../../versions/profiles.ts';
import { VersionDialog } from '../../kit/versions/VersionDialog.tsx';
import { useCompare } from '../../state/compareStore.ts';
import { useWorkbench } from '../../state/store.ts';
import { useVersionChoice } from '../../state/versionChoice.ts';
import { compareWith } from './comparing.ts';

export function RivalDialog() {
  const instead = useVersionChoice();
  const compare = (choice: VersionChoice) => {
    if (!isSameChoice(choice, instead)) return compareWith({ kind: 'profile', choice, instead });
    useWorkbench.getState().notify({ tone: 'info', text: 'This run is on those versions already.' });
  };
  return (
    <VersionDialog
      title="Compare with another version"
      description="Shows the same steps on another cluster, beside this run."
      current={instead}
      refusalOf={(choice) => objectionOfCloud(onVersions(useWorkbench.getState().scenario, choice))}
      onChoose={compare}
      onClose={() => useCompare.setState({ pickingRival: false })}
    />
  );
}
