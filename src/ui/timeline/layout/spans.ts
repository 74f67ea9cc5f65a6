import type { BeliefLane, BeliefSpan } from '../../../analysis/types.ts';
import { extentOf, type Extent, type Frame } from './frame.ts';
import { firstThatFits } from './text.ts';

export const SPAN_PADDING = 5;

export interface SpanBox extends Extent {
  readonly span: BeliefSpan;
  readonly text: string | null;
  /** True if the run that it is compared with has the very same span. */
  readonly shared: boolean;
}

/** The long wording, then the short. A belief that is part of a finding is marked in words as well as colour. */
export function spanWordings({ label, shortLabel, finding }: BeliefSpan): readonly [string, string] {
  const sign = finding === null ? '' : '≠ ';
  return [sign + label, sign + shortLabel];
}

function sameSpan(a: BeliefSpan, b: BeliefSpan): boolean {
  return a.fromMs === b.fromMs && a.untilMs === b.untilMs && a.label === b.label && a.finding === b.finding;
}

export function spanBoxes(lane: BeliefLane, frame: Frame, beside?: BeliefLane): SpanBox[] {
  return lane.spans.flatMap((span) => {
    const extent = extentOf(span, frame);
    if (!extent) return [];
    const room = extent.right - extent.left - 2 * SPAN_PADDING;
    return [
      {
        ...extent,
        span,
        shared: beside?.spans.some((other) => sameSpan(span, other)) ?? false,
        text: firstThatFits(spanWordings(span), room, frame.measure, span.finding !== null),
      },
    ];
  });
}
