import type { BeliefLane, BeliefSpan } from '../../../analysis/types.ts';
import { extentOf, type Extent, type Frame } from './frame.ts';
import { firstThatFits } from './text.ts';

export const SPAN_PADDING = 5;

export interface SpanBox extends Extent {
  readonly span: BeliefSpan;
  readonly text: string | null;
}

/** The long wording, then the short. A belief that is part of a finding is marked in words as well as colour. */
export function spanWordings({ label, shortLabel, finding }: BeliefSpan): readonly [string, string] {
  const sign = finding === null ? '' : '≠ ';
  return [sign + label, sign + shortLabel];
}

export function spanBoxes(lane: BeliefLane, frame: Frame): SpanBox[] {
  return lane.spans.flatMap((span) => {
    const extent = extentOf(span, frame);
    if (!extent) return [];
    const room = extent.right - extent.left - 2 * SPAN_PADDING;
    return [
      {
        ...extent,
        span,
        text: firstThatFits(spanWordings(span), room, frame.measure, span.finding !== null),
      },
    ];
  });
}
