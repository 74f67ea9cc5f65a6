import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { HelpSheet } from './commands/HelpSheet.tsx';
import { useCommandKeys } from './commands/useCommandKeys.ts';
import { HintBar } from './guide/HintBar.tsx';
import { Header } from './header/Header.tsx';
import { Guard } from './kit/Guard.tsx';
import { TipProvider } from './kit/Tip.tsx';
import { Notices } from './notices/Notices.tsx';
import { SidePanel } from './panel/SidePanel.tsx';
import { useWorkbench } from './store.ts';
import { Timeline } from './timeline/Timeline.tsx';
import { Transport } from './transport/Transport.tsx';
import { VerdictBar } from './verdict/VerdictBar.tsx';
import './app.css';

export function App() {
  useCommandKeys();
  return (
    <TipProvider>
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
        <Notices />
        <HelpSheet />
      </div>
    </TipProvider>
  );
}

/** Its text changes all through a drag, but its height must not: that would move the lanes under the pointer. */
function Banner({ children }: { readonly children: ReactNode }) {
  const banner = useRef<HTMLElement>(null);
  useLayoutEffect(
    () =>
      useWorkbench.subscribe((now, before) => {
        const element = banner.current;
        if (!element || (now.drag === null) === (before.drag === null)) return;
        element.style.height = now.drag ? `${element.getBoundingClientRect().height}px` : '';
      }),
    [],
  );
  return (
    <section ref={banner} className="banner" aria-label="Outcome">
      {children}
    </section>
  );
}
