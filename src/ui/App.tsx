import { useEffect } from 'react';
import { Banner } from './Banner.tsx';
import { ClosedByEscape } from './commands/ClosedByEscape.tsx';
import { useEscapeKey } from './commands/escape.ts';
import { HelpSheet } from './commands/HelpSheet.tsx';
import { useCommandKeys } from './commands/useCommandKeys.ts';
import { TourOffer } from './course/TourOffer.tsx';
import { useVisit } from './course/visit.ts';
import { watchEdits } from './editing/editNotices.ts';
import { HintBar } from './guide/HintBar.tsx';
import { Header } from './header/Header.tsx';
import { Guard } from './kit/Guard.tsx';
import { onDemand } from './kit/onDemand.tsx';
import { TipProvider } from './kit/Tip.tsx';
import { Notices } from './notices/Notices.tsx';
import { SidePanel } from './panel/SidePanel.tsx';
import { Timeline } from './timeline/Timeline.tsx';
import { Transport } from './transport/Transport.tsx';
import { VerdictBar } from './verdict/VerdictBar.tsx';
import './app.css';

const Course = onDemand(async () => (await import('./course/Course.tsx')).Course);

export function App() {
  const courseHash = useVisit((visit) => visit.hash);
  useEscapeKey();
  useEffect(watchEdits, []);
  return <TipProvider>{courseHash === null ? <Workbench /> : <Course hash={courseHash} />}</TipProvider>;
}

function Workbench() {
  useCommandKeys();
  return (
    <div className="app">
      <Guard name="The header">
        <Header />
      </Guard>
      <Banner>
        <Guard name="The verdict">
          <VerdictBar />
        </Guard>
        <Guard name="The hint">
          <HintBar />
        </Guard>
      </Banner>
      <main className="stage">
        <Guard name="The timeline">
          <Timeline />
        </Guard>
        <Guard name="The player">
          <Transport />
        </Guard>
      </main>
      <Guard name="The side panel">
        <SidePanel />
      </Guard>
      <TourOffer />
      <Notices />
      <HelpSheet />
      <ClosedByEscape />
    </div>
  );
}
