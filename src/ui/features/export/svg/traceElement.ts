import { copyDrawing } from './copyDrawing.ts';
import { svgElement } from './element.ts';
import { traceText } from './traceText.ts';

type Box = Pick<DOMRect, 'x' | 'y' | 'width' | 'height'>;

/**
 * Redraws an element, as the browser has laid it out, in plain SVG. It keeps backgrounds, borders, text and drawings.
 * A `foreignObject` would be less work, but only browsers show one.
 */
export function traceElement(element: Element) {
  const { x, y, width, height: exactHeight } = element.getBoundingClientRect();
  const height = Math.ceil(exactHeight);
  const { fontFamily, backgroundColor } = getComputedStyle(element);
  const svg = svgElement(
    'svg',
    {
      width,
      height,
      viewBox: `${x} ${y} ${width} ${height}`,
      'font-family': fontFamily,
      'text-rendering': 'geometricPrecision',
    },
    svgElement('rect', { x, y, width, height, fill: backgroundColor }),
    ...[...element.childNodes].flatMap(traceNode),
  );
  return { svg, width, height };
}

function traceNode(node: Node): SVGElement[] {
  if (node instanceof Text) return traceText(node);
  if (!(node instanceof Element) || getComputedStyle(node).display === 'none') return [];
  if (node instanceof SVGSVGElement) return [copyDrawing(node)];
  const box = node.getBoundingClientRect();
  return [
    ...traceBox(box, getComputedStyle(node)),
    ...traceOrnament(box, getComputedStyle(node, '::before')),
    ...[...node.childNodes].flatMap(traceNode),
  ];
}

/** A pseudo-element has no box to ask for, but a positioned one has its place in its style. */
function traceOrnament({ x, y }: Box, style: CSSStyleDeclaration): SVGElement[] {
  if (style.content === 'none' || style.position !== 'absolute') return [];
  const { left, top, width, height } = style;
  return traceBox({ x: x + px(left), y: y + px(top), width: px(width), height: px(height) }, style);
}

function traceBox({ x, y, width, height }: Box, style: CSSStyleDeclaration): SVGElement[] {
  const rect = (box: Box, paint: Record<string, string | number>) => svgElement('rect', { ...box, ...paint });
  const rx = px(style.borderTopLeftRadius);
  const [top, bottom] = [px(style.borderTopWidth), px(style.borderBottomWidth)];
  const isFramed = px(style.borderLeftWidth) > 0;
  const frame = { x: x + top / 2, y: y + top / 2, width: width - top, height: height - top };
  return [
    style.backgroundColor !== 'rgba(0, 0, 0, 0)' &&
      rect({ x, y, width, height }, { rx, fill: style.backgroundColor }),
    isFramed && rect(frame, { rx, fill: 'none', stroke: style.borderTopColor, 'stroke-width': top }),
    !isFramed && top > 0 && rect({ x, y, width, height: top }, { fill: style.borderTopColor }),
    !isFramed &&
      bottom > 0 &&
      rect({ x, y: y + height - bottom, width, height: bottom }, { fill: style.borderBottomColor }),
  ].filter((shape) => shape !== false);
}

function px(length: string): number {
  return Number.parseFloat(length) || 0;
}
