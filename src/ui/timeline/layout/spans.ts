import { extentOf, type Extent, type PlotArea } from '../../kit/geometry/plotArea.ts';
import { firstThatFits } from '../../kit/geometry/text.ts';
import type { LaneSpan, SpanLane } from '../input.ts';

export const SPAN_PADDING = 5;
const FLEETING_MS = 500;
const SLIVER_PX = 20;

export interface SpanBox extends Extent {
  readonly span: LaneSpan;
  readonly text: string | null;
  /** True for a wait that nothing will end. */
  readonly endless: boolean;
  /** True if the run that it is compared with has the very same span. */
  readonly shared: boolean;
}

/** The long wording, then the short. A belief that is part of a finding is marked in words as well as colour. */
export function spanWordings({ label, shortLabel, finding }: LaneSpan): readonly [string, string] {
  const sign = finding === null ? '' : '≠ ';
  return [sign + label, sign + shortLabel];
}

function sameSpan(a: LaneSpan, b: LaneSpan): boolean {
  return a.fromMs === b.fromMs && a.untilMs === b.untilMs && a.label === b.label && a.finding === b.finding;
}

/** An ordinary belief that is held so briefly is not worth room of its own until the user zooms in. */
export function isFleeting({ fromMs, untilMs, finding, isCutShort }: LaneSpan): boolean {
  return finding === null && !isCutShort && (untilMs ?? Infinity) - fromMs < FLEETING_MS;
}

/** `stuck` says that the lane's last wait never ends. `beside` is the same lane in the run that it is compared with. */
export function spanBoxes(lane: SpanLane, area: PlotArea, stuck = false, beside?: SpanLane): SpanBox[] {
  const boxes: { span: LaneSpan; left: number; right: number }[] = [];
  for (const span of lane.spans) {
    const extent = extentOf(span, area);
    if (!extent) continue;
    const last = boxes.at(-1);
    const px = extent.right - extent.left;
    const isBlank = last?.span.tone === span.tone && px < area.measure(span.shortLabel) + 2 * SPAN_PADDING;
    const isSliver = isFleeting(span) && (px < SLIVER_PX || isBlank);
    if (isSliver && last?.right === extent.left && !last.span.finding) last.right = extent.right;
    else boxes.push({ span, ...extent });
  }
  return boxes.map(({ span, left, right }) => {
    const endless = stuck && span.untilMs === null && span.tone === 'changing' && !span.finding;
    const wordings = [span.label, ...(span.shorter ?? []), span.shortLabel].map(
      (label) => spanWordings({ ...span, label })[0],
    );
    const room = right - left - 2 * SPAN_PADDING;
    return {
      left,
      right,
      span,
      endless,
      shared: beside?.spans.some((other) => sameSpan(span, other)) ?? false,
      text: firstThatFits(
        endless ? [`${span.label}, for ever`, ...wordings] : wordings,
        room,
        area.measure,
        span.finding !== null,
      ),
    };
  });
}
