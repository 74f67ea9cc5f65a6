import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { titleOf } from '../../analysis/export/outline.ts';
import { IsStill } from '../kit/still.ts';
import { TipProvider } from '../kit/Tip.tsx';
import { useWorkbench } from '../store.ts';
import { Poster } from './Poster.tsx';
import { svgElement } from './svg/element.ts';
import { embeddedFonts } from './svg/fonts.ts';
import { traceElement } from './svg/traceElement.ts';

export const THEMES = ['light', 'dark'] as const;
type Theme = (typeof THEMES)[number];

export interface Picture {
  readonly svg: Blob;
  readonly width: number;
  readonly height: number;
  readonly theme: Theme;
}

export function themeOnScreen(): Theme {
  const chosen = THEMES.find((theme) => theme === document.documentElement.dataset.theme);
  return chosen ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
}

/** The run on screen as an SVG file that needs nothing else: no style sheet, font or script. */
export async function drawPicture(theme: Theme): Promise<Picture> {
  // This wait also takes the work out of React's own rendering, inside which `flushSync` may not be called.
  await document.fonts.ready;
  const { scenario, verdict, summary } = useWorkbench.getState().analysis;
  const { svg, width, height } = inTheme(theme, tracePoster);
  const fonts = await embeddedFonts(svg.textContent);
  svg.setAttribute('role', 'img');
  svg.prepend(
    svgElement('title', {}, titleOf(scenario)),
    svgElement('desc', {}, `Verdict: ${verdict}. ${summary}`),
    svgElement('style', {}, `${fonts}\ntext { white-space: pre; }`),
  );
  // A name may hold the few characters that XML forbids.
  const text = new XMLSerializer().serializeToString(svg).replace(/[\uFFFE\uFFFF]/g, '\uFFFD');
  return { svg: new Blob([text], { type: 'image/svg+xml' }), width, height, theme };
}

/** The colours are defined on the root. Nothing is painted before they are put back, so the page does not flash. */
function inTheme<Result>(theme: Theme, work: () => Result): Result {
  const { dataset } = document.documentElement;
  const before = dataset.theme;
  dataset.theme = theme;
  try {
    return work();
  } finally {
    if (before === undefined) delete dataset.theme;
    else dataset.theme = before;
  }
}

function tracePoster() {
  const stage = document.body.appendChild(document.createElement('div'));
  stage.className = 'poster-stage';
  const root = createRoot(stage);
  try {
    flushSync(() =>
      root.render(
        <TipProvider>
          <IsStill value>
            <Poster />
          </IsStill>
        </TipProvider>,
      ),
    );
    if (!stage.firstElementChild) throw new Error('The timeline failed to draw.');
    return traceElement(stage.firstElementChild);
  } finally {
    root.unmount();
    stage.remove();
  }
}
