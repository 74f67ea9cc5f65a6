import { useEffect } from 'react';
import { ClusterView } from '../features/cluster/ClusterView.tsx';
import { ViewSwitch } from '../features/cluster/ViewSwitch.tsx';
import { ComparePanels } from '../features/compare/ComparePanels.tsx';
import { DowntimeStrip } from '../features/downtime/Downtime.tsx';
import { HintBar } from '../features/guide/HintBar.tsx';
import { useEscapeKey } from '../kit/escape.ts';
import { onDemand } from '../kit/onDemand.tsx';
import { watchEdits } from '../state/editNotices.ts';
import { Guard } from '../kit/Guard.tsx';
import { useLongRun } from '../state/longRuns.ts';
import { useWorkbench } from '../state/store.ts';
import { useVisit } from '../state/visit.ts';
import { Banner } from '../timeline/Banner.tsx';
import { HelpSheet } from '../timeline/commands/HelpSheet.tsx';
import { useCommandKeys } from '../timeline/commands/useCommandKeys.ts';
import { Transport } from '../timeline/transport/Transport.tsx';
import { ClosedByEscape } from './ClosedByEscape.tsx';
import { LongRunProgress } from './LongRunProgress.tsx';
import { Header } from './header/Header.tsx';
import { Notices } from './Notices.tsx';
import { RUN_SLOTS } from './slots.tsx';
import { Timeline } from '../timeline/Timeline.tsx';
import { SidePanel } from './SidePanel.tsx';
import { VerdictBar } from './VerdictBar.tsx';
import './app.css';

const Course = onDemand(async () => (await import('./CoursePage.tsx')).CoursePage);

const isBusy = () => useWorkbench.getState().drag !== null || useLongRun.getState().progress !== null;

export function App() {
  const courseHash = useVisit((visit) => visit.hash);
  useEscapeKey(isBusy);
  useEffect(watchEdits, []);
  return courseHash === null ? <Workbench /> : <Course hash={courseHash} />;
}

function Workbench() {
  useCommandKeys();
  const view = useWorkbench((state) => state.view);
  return (
    <div className="app">
      <Guard name="The header">
        <Header />
      </Guard>
      <Banner>
        <Guard name="The verdict">
          <VerdictBar />
        </Guard>
        <div className="hint-row">
          <ViewSwitch />
          <Guard name="The hint">
            <HintBar />
          </Guard>
        </div>
      </Banner>
      <main className="stage" data-view={view}>
        {view === 'cluster' && (
          <Guard name="The picture">
            <ClusterView />
            <DowntimeStrip />
          </Guard>
        )}
        <Guard name="The timeline">
          <Timeline {...RUN_SLOTS} />
        </Guard>
        <Guard name="The player">
          <Transport />
        </Guard>
      </main>
      <ComparePanels />
      <Guard name="The side panel">
        <SidePanel />
      </Guard>
      <Notices />
      <LongRunProgress canCancel />
      <HelpSheet />
      <ClosedByEscape />
    </div>
  );
}
