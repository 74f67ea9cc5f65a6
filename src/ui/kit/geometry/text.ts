export const LABEL_FONT_PX = 11.5;
export const LABEL_WEIGHT = { plain: 450, strong: 600 } as const;

/** The width in pixels of a label on the timeline. */
export type Measure = (text: string, strong?: boolean) => number;

/** The first wording that fits. A label is dropped rather than cut: hovering shows it whole. */
export function firstThatFits(
  wordings: readonly string[],
  room: number,
  measure: Measure,
  strong = false,
): string | null {
  return wordings.find((text) => measure(text, strong) <= room) ?? null;
}
