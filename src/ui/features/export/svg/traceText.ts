import { svgElement } from './element.ts';

/** How far down its box Inter has its baseline: the font's ascent over its ascent and descent. */
const BASELINE = 0.8;
const ELLIPSIS_PX = 9;

interface Line {
  readonly start: DOMRect;
  text: string;
}

/** SVG text neither wraps nor ends in an ellipsis, so this finds where the browser did both. */
export function traceText(node: Text): SVGElement[] {
  const parent = node.parentElement;
  if (!parent || node.data.trim() === '') return [];
  const { color, fontSize, fontWeight, fontStyle, letterSpacing, textTransform } = getComputedStyle(parent);
  return linesOf(node, cutOf(parent)).map(({ start, text }) =>
    svgElement(
      'text',
      {
        x: start.x,
        y: start.y + BASELINE * start.height,
        fill: color,
        'font-size': fontSize,
        'font-weight': fontWeight,
        ...(fontStyle !== 'normal' && { 'font-style': fontStyle }),
        ...(letterSpacing !== 'normal' && { 'letter-spacing': letterSpacing }),
      },
      textTransform === 'uppercase' ? text.toUpperCase() : text,
    ),
  );
}

/** Where the text of this element gives way to an ellipsis. */
function cutOf(element: Element | null): number {
  if (!element) return Infinity;
  const isCut =
    getComputedStyle(element).textOverflow === 'ellipsis' && element.scrollWidth > element.clientWidth;
  return isCut ? element.getBoundingClientRect().right - ELLIPSIS_PX : cutOf(element.parentElement);
}

function linesOf(node: Text, cutX: number): Line[] {
  const lines: Line[] = [];
  const range = new Range();
  for (const { segment, index } of new Intl.Segmenter().segment(node.data)) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const box = range.getBoundingClientRect();
    const line = lines.at(-1);
    // SVG drops a leading space, so a line starts where its first visible character is.
    if (box.width === 0 || (!line && segment === ' ')) continue;
    const shown = box.right > cutX ? '…' : segment;
    if (line && box.y < line.start.y + line.start.height / 2) line.text += shown;
    else lines.push({ start: box, text: shown });
    if (box.right > cutX) break;
  }
  return lines;
}
