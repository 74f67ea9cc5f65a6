// These come first, so that a part's own style sheet overrides them.
import '@fontsource-variable/inter/wght.css';
import '../kit/theme/theme.css';
import '../kit/theme/phone.css';
import '../kit/kit.css';
import { StrictMode, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { isEmbedAddress } from '../features/share/embedAddress.ts';
import { Callout } from '../kit/Callout.tsx';
import { firstInput } from '../kit/firstInput.ts';
import { CrashView, Guard } from '../kit/Guard.tsx';
import { labelFontSettled } from '../kit/measure.ts';
import { onDemand } from '../kit/onDemand.tsx';
import { restoreTheme } from '../kit/theme/theme.ts';
import { connectAddress, restoreEntry, workOutLink } from '../state/address.ts';
import { connectDrafts, prepareToResume, workOutDraft } from '../state/drafts.ts';
import { loadRest } from '../state/library.ts';
import { App } from './App.tsx';
import { Crash } from './Crash.tsx';
import { LoadingBar } from './LoadingBar.tsx';
import { LongRunProgress } from './LongRunProgress.tsx';
import { reportFailures } from './reportFailures.ts';

const container = document.getElementById('root');
if (!container) throw new Error('The page has no #root element');
const root = createRoot(container);

const Embed = onDemand(async () => (await import('./embed/Embed.tsx')).Embed);
const isEmbed = isEmbedAddress(location.href);

async function start(): Promise<ReactNode> {
  // An embed is a guest in another page, and leaves the browser's storage and history alone.
  if (!isEmbed) {
    restoreTheme();
    restoreEntry();
  }
  // Whatever needs the rest asks for it again, and says so if it fails.
  firstInput()
    .then(loadRest)
    .catch(() => undefined);
  if (isEmbed || location.hash !== '' || prepareToResume()) {
    root.render(<LoadingBar />);
    try {
      await loadRest();
    } catch {
      // The address and the drafts stay unconnected, so that nothing writes over the work that was to be opened.
      return <NotStarted />;
    }
    root.render(<LongRunProgress />);
    await (location.hash === '' ? isEmbed || workOutDraft() : workOutLink(location.hash));
  }
  if (isEmbed) return <Embed />;
  reportFailures();
  connectAddress();
  connectDrafts();
  return <App />;
}

function NotStarted() {
  return (
    <main className="crash">
      <Callout tone="error">
        Part of the simulator could not be loaded. Check the connection and reload the page. Your link and
        your saved work are as they were.
      </Callout>
    </main>
  );
}

void Promise.all([start(), labelFontSettled()]).then(([page]) =>
  root.render(
    <StrictMode>
      <CrashView value={Crash}>
        <Guard name="The page">{page}</Guard>
      </CrashView>
      <LoadingBar />
    </StrictMode>,
  ),
);
