import type { Target } from '../../../../course/lessons/target.ts';
import { rounded } from '../../../kit/geometry/plotArea.ts';

/** The ring's distance from a box that stands free, and from one with text close above it. */
const CLEAR_PX = { box: 3.5, tight: 1 };

export interface Outline {
  readonly path: string;
  /** A cable or a wire is followed, and anything else is enclosed. */
  readonly isLine: boolean;
}

function around(
  marks: readonly SVGGraphicsElement[],
  clearPx: number,
  radius: number,
  sidePx = clearPx,
): Outline[] {
  const boxes = marks.map((mark) => mark.getBBox());
  if (boxes.length === 0) return [];
  const left = rounded(Math.min(...boxes.map(({ x }) => x)) - sidePx);
  const top = rounded(Math.min(...boxes.map(({ y }) => y)) - clearPx);
  const right = rounded(Math.max(...boxes.map(({ x, width }) => x + width)) + sidePx);
  const bottom = rounded(Math.max(...boxes.map(({ y, height }) => y + height)) + clearPx);
  const turn = (dx: number, dy: number) => `a${radius},${radius} 0 0 1 ${dx * radius},${dy * radius}`;
  const path = [
    `M${left + radius},${top}H${right - radius}${turn(1, 1)}`,
    `V${bottom - radius}${turn(-1, 1)}`,
    `H${left + radius}${turn(-1, -1)}`,
    `V${top + radius}${turn(1, -1)}Z`,
  ].join('');
  return [{ path, isLine: false }];
}

function marksIn(picture: Element, selector: string): SVGGraphicsElement[] {
  return [...picture.querySelectorAll<SVGGraphicsElement>(selector)];
}

function boxesOf(picture: Element, selector: string): Outline[] {
  return marksIn(picture, selector).flatMap((mark) => around([mark], CLEAR_PX.box, 9));
}

function linesOf(picture: Element, selector: string): Outline[] {
  return marksIn(picture, selector).map((line) => ({ path: line.getAttribute('d') ?? '', isLine: true }));
}

/** A row begins with its label, which needs more room at its side than its chip does. */
function rowOf(marks: readonly SVGGraphicsElement[]): Outline[] {
  return around(marks, CLEAR_PX.tight, 5, CLEAR_PX.box + 1);
}

/** Where the rings of a target go, read from the picture as it is drawn. */
export function outlinesOf({ kind, name }: Target, picture: Element): Outline[] {
  switch (kind) {
    case 'controller':
    case 'api':
    case 'driver':
    case 'cloud': {
      const box = `[data-thing="${kind}"]`;
      if (name === '') return around(marksIn(picture, box), CLEAR_PX.tight, 10);
      return rowOf(marksIn(picture, `${box} > g`).filter((row) => row.firstChild?.textContent === name));
    }
    case 'node':
    case 'disk':
      return boxesOf(picture, `[data-thing="${kind}/${name}"]`);
    case 'pod':
      return around(marksIn(picture, `[data-thing="pod/${name}"]`), CLEAR_PX.tight, 5);
    case 'kubelet':
      return rowOf(marksIn(picture, `[data-thing="node/${name}"] > :is(.chip, text:has(+ .chip))`));
    case 'port':
      return boxesOf(picture, `[data-port][data-${name}]:not([data-${name}="false"]) > rect`);
    case 'cable':
      return linesOf(picture, `path[data-cable="${name}"]`);
    case 'lane':
      return [];
  }
}

/** What is not dimmed though it has no ring: the labels of the targets, and what is happening just now. */
export function sparedBeside(targets: readonly Target[], picture: Element): Outline[] {
  const labels = targets.flatMap(({ kind, name }) => {
    if (kind === 'cable') return [`text[data-cable="${name}"]`];
    return kind === 'port' && name === 'watched' ? ['text[data-cable$="watch"]'] : [];
  });
  return [...boxesOf(picture, ['[data-message]', ...labels].join()), ...linesOf(picture, '.wire')];
}
