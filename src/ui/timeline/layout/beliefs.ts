import { sum } from 'd3-array';
import type { Analysis, BeliefLane } from '../../../analysis/types.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import { stackBands, type Band } from './bands.ts';
import { clamp, type Frame } from './frame.ts';
import { spanBoxes, type SpanBox } from './spans.ts';

export const BAND_ROW_PX = 20;
const LANE_PX = { least: 31, most: 42 };
const GROUP_PADDING_PX = 6;
/** Kept free above the first volume, so that its lanes stay put while findings come and go. */
const RESERVED_ROWS = 3;
const LATER_ROWS = 2;

export interface BeliefRow {
  readonly lane: BeliefLane;
  readonly top: number;
  readonly height: number;
  readonly spans: readonly SpanBox[];
}

export interface BeliefGroup {
  readonly volume: string;
  readonly top: number;
  readonly bandsTop: number;
  readonly bands: readonly Band[];
  readonly rows: readonly BeliefRow[];
}

export interface BeliefSection {
  readonly groups: readonly BeliefGroup[];
  readonly height: number;
}

/** The upper half. It aims at `height`; if `exact`, it keeps to it however thin its lanes become. */
export function layoutBeliefs(
  analysis: Analysis,
  inferred: readonly FindingKind[],
  frame: Frame,
  room: { readonly height: number; readonly exact: boolean },
): BeliefSection {
  const stacks = analysis.volumes.map((views, index) => {
    const own = analysis.disagreements.filter(
      ({ volume }) => volume === views.volume || (volume === null && index === 0),
    );
    return { views, ...stackBands(own, inferred, index === 0 ? RESERVED_ROWS : LATER_ROWS, frame) };
  });
  const fixed = sum(stacks, ({ rows }) => rows * BAND_ROW_PX + 2 * GROUP_PADDING_PX);
  const share =
    (room.height - fixed) /
    Math.max(
      sum(stacks, ({ views }) => views.lanes.length),
      1,
    );
  const height = room.exact ? Math.max(share, 8) : clamp(Math.floor(share), LANE_PX.least, LANE_PX.most);

  let bottom = 0;
  const groups = stacks.map(({ views, bands, rows: bandRows }) => {
    const top = bottom;
    const bandsTop = top + GROUP_PADDING_PX;
    const lanesTop = bandsTop + bandRows * BAND_ROW_PX;
    const rows = views.lanes.map((lane, index) => ({
      lane,
      top: lanesTop + index * height,
      height,
      spans: spanBoxes(lane, frame),
    }));
    bottom = lanesTop + rows.length * height + GROUP_PADDING_PX;
    return { volume: views.volume, top, bandsTop, bands, rows };
  });
  return { groups, height: room.exact ? room.height : bottom };
}
