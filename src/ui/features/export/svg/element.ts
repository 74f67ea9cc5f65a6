export type Attributes = Readonly<Record<string, string | number>>;

/** Built as nodes rather than as markup, so that no text can become a tag. */
export function svgElement(name: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [attribute, value] of Object.entries(attributes)) {
    element.setAttribute(attribute, String(typeof value === 'number' ? Number(value.toFixed(2)) : value));
  }
  for (const child of children) element.append(child);
  return element;
}
