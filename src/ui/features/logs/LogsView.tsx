import { useDeferredValue, useMemo } from 'react';
import { logsOf } from '../../../cluster/logs/run-logs.ts';
import { Menu } from '../../kit/Menu.tsx';
import { MenuItem } from '../../kit/MenuPopup.tsx';
import { WidenButton, WideView } from '../../state/WideView.tsx';
import { useRested } from '../../state/restedStore.ts';
import { useLogs } from './logsStore.ts';
import { MadeUp } from './MadeUp.tsx';
import { ProcessLog } from './ProcessLog.tsx';
import './logs.css';

const ALL_LOGS = 'All logs';

export function LogsView() {
  // Writing the logs must not hold up the timeline.
  const analysis = useDeferredValue(useRested((state) => state.analysis));
  const processes = useMemo(
    () => [...new Set(logsOf(analysis.run).lines.map(({ source }) => source))].toSorted(),
    [analysis],
  );
  const chosen = useLogs(({ process }) => processes.find((each) => each === process) ?? null);
  return (
    <WideView className="logs">
      <div className="wide-view-bar">
        <Menu name="Source" label={chosen ?? ALL_LOGS}>
          {[null, ...processes].map((process) => (
            <MenuItem
              key={process}
              current={process === chosen}
              onSelect={() => useLogs.setState({ process })}
            >
              {process ?? ALL_LOGS}
            </MenuItem>
          ))}
        </Menu>
        <WidenButton />
      </div>
      <ProcessLog analysis={analysis} process={chosen} />
      <MadeUp scenario={analysis.scenario} />
    </WideView>
  );
}
