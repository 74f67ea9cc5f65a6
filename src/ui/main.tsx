import '@fontsource-variable/inter/wght.css';
import './theme/theme.css';
import './theme/phone.css';
import './kit/kit.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { Guard } from './kit/Guard.tsx';
import { reportFailures } from './kit/reportFailures.ts';
import { connectAddress } from './share/address.ts';
import { connectDrafts } from './storage/drafts.ts';
import { labelFontSettled } from './timeline/measure.ts';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root element');

reportFailures();
connectAddress();
connectDrafts();
void labelFontSettled().then(() =>
  createRoot(root).render(
    <StrictMode>
      <Guard name="The page">
        <App />
      </Guard>
    </StrictMode>,
  ),
);
