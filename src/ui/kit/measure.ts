import { LABEL_FONT_PX, LABEL_WEIGHT, type Measure } from './geometry/text.ts';

const REMEMBERED = 5000;
/** Latin text, and the signs that come from other subsets of the font. */
const SAMPLE = 'Aa×≠“”';

const widths = new Map<string, number>();
const context = document.createElement('canvas').getContext('2d');

function font(strong: boolean): string {
  return `${strong ? LABEL_WEIGHT.strong : LABEL_WEIGHT.plain} ${LABEL_FONT_PX}px 'Inter Variable', system-ui, sans-serif`;
}

/** Labels are placed by their measured width, so nothing may be laid out before this settles. */
export async function labelFontSettled(): Promise<void> {
  await Promise.allSettled([document.fonts.load(font(false), SAMPLE)]);
}

export const measure: Measure = (text, strong = false) => {
  const key = `${Number(strong)}${text}`;
  const known = widths.get(key);
  if (known !== undefined) return known;
  if (!context) return text.length * LABEL_FONT_PX * 0.62;

  context.font = font(strong);
  context.textRendering = 'geometricPrecision';
  const width = Math.ceil(context.measureText(text).width);
  if (widths.size >= REMEMBERED) widths.clear();
  widths.set(key, width);
  return width;
};
