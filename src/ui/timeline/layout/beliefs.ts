import { sum } from 'd3-array';
import type { Side } from '../../../explain/compare/first-difference.ts';
import type { FindingKind } from '../../../scenario/names.ts';
import { clamp, meets, type PlotArea, type Strip } from '../../kit/geometry/plotArea.ts';
import type { SpanLane, TimelineInput } from '../input.ts';
import { nodeOf } from '../lanes/plan.ts';
import type { Section } from '../lanes/volumePlan.ts';
import { stackBands, type Band } from './bands.ts';
import { pairedLanes } from './pairedLanes.ts';
import type { Scene } from './scene.ts';
import { spanBoxes, type SpanBox } from './spans.ts';
import { stuckFromMs } from './stuck.ts';
import { foldedRowOf } from './foldedRow.ts';

export const BAND_ROW_PX = 20;
/** A lane has room for both lines of its name from here on. It goes lower only to keep the events on screen. */
export const TWO_LINES_PX = 28;
const LANE_PX = {
  single: { least: 19, easy: TWO_LINES_PX, most: 42 },
  paired: { least: 37, easy: 41, most: 48 },
};
const LANE_PADDING_PX = 2;
const TALLEST_SPAN_PX = 27;
const GROUP_PADDING_PX = 6;
const HEADING_PX = 22;
const FOLDED_PX = 22;
/** The heading stands beside the bands of a lone volume, and is this many rows high. */
const HEADING_ROWS = 2;

/** One run's part of a lane. `side` is null unless two runs are compared. */
export interface Track {
  readonly lane: SpanLane;
  readonly side: Side | null;
  readonly top: number;
  readonly height: number;
  readonly spans: readonly SpanBox[];
}

export interface BandStack {
  readonly side: Side | null;
  readonly top: number;
  readonly bands: readonly Band[];
}

export interface BeliefGroup extends Strip {
  readonly key: string;
  readonly section: Section;
  readonly stacks: readonly BandStack[];
  /** The lanes to name. A folded volume has none. */
  readonly rows: readonly { readonly lane: SpanLane; readonly top: number; readonly height: number }[];
  readonly tracks: readonly Track[];
}

export interface BeliefSection {
  /** Only those in view. */
  readonly groups: readonly BeliefGroup[];
  readonly lone: boolean;
  readonly isCondensed: boolean;
  readonly height: number;
}

/** A section before its place is known. It takes `fixedPx`, and whatever its lanes get. */
interface Draft {
  readonly section: Section;
  readonly fixedPx: number;
  readonly lanes: number;
  readonly place: (top: number, lanePx: number) => Pick<BeliefGroup, 'stacks' | 'rows' | 'tracks'>;
}

interface Setting {
  readonly scene: Scene;
  readonly inferred: readonly FindingKind[];
  readonly area: PlotArea;
  readonly lone: boolean;
}

function unfoldedDraft(section: Section, volume: string, { scene, inferred, area, lone }: Setting): Draft {
  const { input, other, plan } = scene;
  const isFirst = volume === [...plan.unfolded][0];
  const stack = (run: TimelineInput, side: Side | null, leastRows: number) => {
    const own = run.disagreements.filter(
      (each) => each.volume === volume || (each.volume === null && isFirst),
    );
    return { side, ...stackBands(own, inferred, leastRows, area) };
  };
  const banded = () =>
    other ? [stack(input, 'A', 1), stack(other, 'B', 1)] : [stack(input, null, lone ? HEADING_ROWS : 1)];
  const stacks = scene.isCondensed ? [] : banded();
  const paddingPx = scene.isCondensed ? 1 : GROUP_PADDING_PX;
  const bandsPx = (some: typeof stacks) => sum(some, ({ rows }) => rows * BAND_ROW_PX);
  const lanesOf = (run: TimelineInput | null) =>
    run?.volumes.find((views) => views.volume === volume)?.lanes ?? [];
  const isStuck = (run: TimelineInput, lane: SpanLane) => stuckFromMs(run, volume, nodeOf(lane)) < Infinity;
  const pairs = pairedLanes(lanesOf(input), lanesOf(other));

  const place: Draft['place'] = (top, lanePx) => {
    const bandsTop = top + paddingPx;
    const rows = pairs.map((pair, index) => ({
      ...pair,
      top: bandsTop + bandsPx(stacks) + index * lanePx,
      height: lanePx,
    }));
    const room = Math.max(lanePx - 2 * LANE_PADDING_PX, 4);
    const height = other
      ? Math.floor(room / 2)
      : Math.min(room - Number(lanePx >= TWO_LINES_PX), TALLEST_SPAN_PX);
    const tracks = rows.flatMap(({ lane, rival, top: laneTop }): Track[] => {
      const middle = laneTop + lanePx / 2;
      const spans = spanBoxes(lane, area, isStuck(input, lane));
      if (!other) return [{ lane, side: null, top: middle - height / 2, height, spans }];
      return [
        { lane, side: 'A', top: middle - height - 1, height, spans },
        { lane, side: 'B', top: middle, height, spans: spanBoxes(rival, area, isStuck(other, rival), lane) },
      ];
    });
    return {
      stacks: stacks.map((each, index) => ({ ...each, top: bandsTop + bandsPx(stacks.slice(0, index)) })),
      rows,
      tracks,
    };
  };
  return { section, fixedPx: bandsPx(stacks) + 2 * paddingPx, lanes: pairs.length, place };
}

function foldedDraft(
  section: Section,
  volumes: readonly string[],
  { scene, inferred, area }: Setting,
): Draft {
  const runs = scene.other
    ? ([
        ['A', scene.input],
        ['B', scene.other],
      ] as const)
    : ([[null, scene.input]] as const);
  const height = FOLDED_PX - 2 * LANE_PADDING_PX;
  const place: Draft['place'] = (rowTop) => {
    const rows = runs.map(([side, run], index) => ({
      side,
      top: rowTop + index * FOLDED_PX + LANE_PADDING_PX,
      ...foldedRowOf(run, volumes),
    }));
    return {
      stacks: rows.map(({ side, top, disagreements }) => ({
        side,
        top,
        bands: inOneRow(stackBands(disagreements, inferred, 1, area).bands),
      })),
      rows: [],
      tracks: rows.flatMap(({ side, top, lane }) =>
        lane ? [{ lane, side, top, height, spans: spanBoxes(lane, area) }] : [],
      ),
    };
  };
  return { section, fixedPx: runs.length * FOLDED_PX, lanes: 0, place };
}

/** There is no second row to turn to, so labels beside their bands give way instead. */
function inOneRow(bands: readonly Band[]): readonly Band[] {
  if (bands.every(({ row }) => row === 0)) return bands;
  return bands.map((band) => ({
    ...band,
    row: 0,
    aside: band.aside?.inside ? band.aside : null,
    label: band.label?.inside ? band.label : null,
  }));
}

/**
 * The upper half. It aims at `height`, and takes up to `mostHeight` rather than thin its lanes. If `exact`, it keeps
 * to `height` however thin they become.
 */
export function layoutBeliefs(
  scene: Scene,
  inferred: readonly FindingKind[],
  area: PlotArea,
  room: {
    readonly height: number;
    readonly mostHeight: number;
    readonly exact: boolean;
    readonly inView: Strip;
  },
): BeliefSection {
  const {
    plan: { sections },
    lone,
  } = scene;
  const setting = { scene, inferred, area, lone };
  const drafts = sections.map((section) => {
    if (section.kind === 'shared') return foldedDraft(section, section.volumes, setting);
    return section.open
      ? unfoldedDraft(section, section.volume, setting)
      : foldedDraft(section, [section.volume], setting);
  });

  let bottom = lone ? 0 : HEADING_PX;
  const fixedPx = bottom + sum(drafts, (draft) => draft.fixedPx);
  const laneCount = sum(drafts, ({ lanes }) => lanes) || 1;
  const shareOf = (height: number) => (height - fixedPx) / laneCount;
  const { least, easy, most } = scene.other ? LANE_PX.paired : LANE_PX.single;
  const lanePx = room.exact
    ? clamp(shareOf(room.height), 8, most)
    : Math.floor(clamp(shareOf(room.height), clamp(shareOf(room.mostHeight), least, easy), most));

  const groups = drafts.flatMap(({ section, fixedPx: ownPx, lanes, place }) => {
    const top = bottom;
    bottom += ownPx + lanes * lanePx;
    if (!meets({ top, bottom }, room.inView)) return [];
    const key = section.kind === 'volume' ? `volume ${section.volume}` : section.condition;
    return [{ key, section, top, bottom, ...place(top, lanePx) }];
  });
  return { groups, lone, isCondensed: scene.isCondensed ?? false, height: room.exact ? room.height : bottom };
}
