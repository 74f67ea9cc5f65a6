import { svgElement, type Attributes } from './element.ts';

/** What a style sheet may set, and a child takes from its parent unless it says otherwise. */
const INHERITED = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'paint-order',
  'font-size',
  'font-weight',
  'font-style',
  'text-anchor',
  'dominant-baseline',
];
const ONLY_FOR_THE_PAGE = /^(class|style|role|tabindex|xmlns|color|aria-.+|data-.+)$/;

/** An `<svg>` of the page at its place on it, with its styles as attributes, which every SVG program reads. */
export function copyDrawing(drawing: SVGSVGElement): SVGElement {
  const { x, y, width, height } = drawing.getBoundingClientRect();
  return copy(drawing, {}, { x, y, width, height });
}

function copy(source: Element, inherited: Attributes, place: Attributes = {}): SVGElement {
  const style = getComputedStyle(source);
  const paint = Object.fromEntries(INHERITED.map((name) => [name, portable(style.getPropertyValue(name))]));
  const own = [...source.attributes]
    .filter(({ name }) => !ONLY_FOR_THE_PAGE.test(name) && !INHERITED.includes(name))
    .map(({ name, value }) => [name, value] as const);
  const attributes: Attributes = {
    ...Object.fromEntries(own),
    ...Object.fromEntries(Object.entries(paint).filter(([name, value]) => value !== inherited[name])),
    ...(style.opacity !== '1' && { opacity: style.opacity }),
    ...(style.scale !== 'none' && {
      transform: `scale(${style.scale}) ${source.getAttribute('transform') ?? ''}`.trim(),
    }),
    ...place,
  };
  const children = [...source.childNodes].flatMap((child): (SVGElement | string)[] => {
    if (child instanceof Text) return [child.data];
    return child instanceof Element && getComputedStyle(child).display !== 'none' ? [copy(child, paint)] : [];
  });
  const element = svgElement(source.localName, attributes, ...children);
  return source.localName === 'text' && paint.stroke !== 'none' ? withHaloBeneath(element) : element;
}

/** Not every program knows `paint-order`, and without it a label's halo would hide the label. */
function withHaloBeneath(label: SVGElement): SVGElement {
  const halo = label.cloneNode(true) as SVGElement;
  halo.setAttribute('fill', 'none');
  halo.setAttribute('aria-hidden', 'true');
  label.setAttribute('stroke', 'none');
  return svgElement('g', {}, halo, label);
}

/** A computed paint may name a pattern by the page's whole address, and attributes want lengths without units. */
function portable(value: string): string {
  return value.replace(/url\(".*#(.+)"\)/, 'url(#$1)').replaceAll(/(?<=\d)px/g, '');
}
