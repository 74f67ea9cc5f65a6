import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { inferredNoteOf, titleOf } from '../../../explain/export/outline.ts';
import { visible, withoutInvisible } from '../../../explain/export/visible.ts';
import { useWorkbench } from '../../state/store.ts';
import { Poster, type PosterParts } from './Poster.tsx';
import { svgElement } from './svg/element.ts';
import { embeddedFonts } from './svg/fonts.ts';
import { traceElement } from './svg/traceElement.ts';

export const THEMES = ['light', 'dark'] as const;
type Theme = (typeof THEMES)[number];

interface ImageFile {
  readonly svg: Blob;
  readonly width: number;
  readonly height: number;
  readonly theme: Theme;
}

export type ImagePreview = ImageFile & { readonly address: string };

export function themeOnScreen(): Theme {
  const chosen = THEMES.find((theme) => theme === document.documentElement.dataset.theme);
  return chosen ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
}

/** The run on screen as an SVG file that needs nothing else: no style sheet, font or script. */
export async function drawPicture(theme: Theme, parts: PosterParts): Promise<ImageFile> {
  // This wait also takes the work out of React's own rendering, inside which `flushSync` may not be called.
  await Promise.all([document.fonts.ready, parts.slots.fetchMarks?.()]);
  const { analysis } = useWorkbench.getState();
  const description = `Verdict: ${analysis.verdictTitle}. ${analysis.summary} ${inferredNoteOf(analysis)}`;
  const { svg, width, height } = inTheme(theme, () => tracePoster(parts));
  const fonts = await embeddedFonts(svg.textContent);
  svg.setAttribute('role', 'img');
  svg.prepend(
    svgElement('title', {}, visible(titleOf(analysis.scenario))),
    svgElement('desc', {}, visible(description.trimEnd())),
    svgElement('style', {}, `${fonts}\ntext { white-space: pre; }`),
  );
  const text = new XMLSerializer().serializeToString(svg);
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

function tracePoster(parts: PosterParts) {
  const stage = document.body.appendChild(document.createElement('div'));
  stage.className = 'poster-stage';
  const root = createRoot(stage);
  try {
    flushSync(() => root.render(<Poster {...parts} />));
    if (!stage.firstElementChild) throw new Error('The timeline failed to draw.');
    disarmInvisible(stage);
    return traceElement(stage.firstElementChild);
  } finally {
    root.unmount();
    stage.remove();
  }
}

/** Before anything is measured, since a direction override moves the text after it. XML also forbids a few characters. */
function disarmInvisible(poster: Element): void {
  const texts = document.createTreeWalker(poster, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    // The timeline has already placed its labels, and an escape would push one over the next.
    const clean = text.parentElement instanceof SVGElement ? withoutInvisible : visible;
    text.nodeValue = clean(text.nodeValue ?? '');
  }
}
