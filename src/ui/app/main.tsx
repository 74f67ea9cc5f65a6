// These come first, so that a part's own style sheet overrides them.
import '@fontsource-variable/inter/wght.css';
import '../kit/theme/theme.css';
import '../kit/theme/phone.css';
import '../kit/kit.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { isEmbedAddress } from '../features/share/embedAddress.ts';
import { CrashView, Guard } from '../kit/Guard.tsx';
import { labelFontSettled } from '../kit/measure.ts';
import { onDemand } from '../kit/onDemand.tsx';
import { restoreTheme } from '../kit/theme/theme.ts';
import { connectAddress } from '../state/address.ts';
import { connectDrafts } from '../state/drafts.ts';
import { connectLibrary } from '../state/library.ts';
import { App } from './App.tsx';
import { Crash } from './Crash.tsx';
import { reportFailures } from './reportFailures.ts';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root element');

const Embed = onDemand(async () => (await import('./embed/Embed.tsx')).Embed);
const isEmbed = isEmbedAddress(location.href);

// An embed is a guest in another page, and leaves the browser's storage and history alone.
if (!isEmbed) {
  reportFailures();
  restoreTheme();
  connectAddress();
  connectDrafts();
}
void Promise.all([labelFontSettled(), connectLibrary()]).then(() =>
  createRoot(root).render(
    <StrictMode>
      <CrashView value={Crash}>
        <Guard name="The page">{isEmbed ? <Embed /> : <App />}</Guard>
      </CrashView>
    </StrictMode>,
  ),
);
