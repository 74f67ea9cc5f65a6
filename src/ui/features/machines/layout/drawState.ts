import type { ChartState } from '../../../../explain/charts/chart.ts';
import { stateCaption, type Caption, type TextStyle } from './captions.ts';
import type { Cell } from './columns.ts';
import { headerHeight, moved, STATE_PADDING, type Drawing, type LabelBox, type Segment } from './drawing.ts';
import type { Link } from './links.ts';
import { rowsOf, type Route } from './rows.ts';
import { ARROW_SPACING, leftOf, spread, tracksOf, type Track, type Tracks } from './tracks.ts';

const INSET = 12;
/** Each arrow meets a state head on, with room for its arrowhead. */
const STUB = 7;
const BEND = { least: 5, most: 44, perPixelAcross: 0.13 } as const;

interface Band {
  readonly top: number;
  readonly bottom: number;
}

/** The heights of the rows that hold something, and of the top and bottom edge. Wider bends get more room. */
function bandsOf(cells: readonly Cell[], tracks: Tracks, lastRow: number, top: number): Map<number, Band> {
  const bands = new Map<number, Band>([[0, { top, bottom: top }]]);
  let [above, y] = [0, top];
  for (let row = 1; row <= lastRow; row++) {
    const height = Math.max(0, ...cells.filter((cell) => cell.row === row).map((cell) => cell.height));
    if (height === 0 && row < lastRow) continue;
    const across = tracks.flatMap(([, track]) => {
      const [from, to] = [track.get(above), track.get(row)];
      return from === undefined || to === undefined ? [] : [Math.abs(from - to)];
    });
    const bend = Math.min(BEND.most, BEND.least + Math.max(0, ...across) * BEND.perPixelAcross);
    y += across.length === 0 ? INSET : Math.round(bend) + STUB;
    bands.set(row, { top: y, bottom: (y += height) });
    above = row;
  }
  return bands;
}

function segmentsOf(
  { link, upper, lower }: Route,
  track: Track,
  bands: ReadonlyMap<number, Band>,
): Segment[] {
  return [...bands].flatMap(([row, { top, bottom }]): Segment[] => {
    const x = track.get(row);
    if (x === undefined) return [];
    if (row === upper?.row) return [{ link, x, top: top + upper.height, bottom: bottom + STUB }];
    if (row === lower?.row) return [{ link, x, top: top - STUB, bottom: top }];
    return [{ link, x, top, bottom: row === 0 ? bottom + STUB : bottom }];
  });
}

/** Links from above come down to the right of the caption. */
function clearCaption(tracks: Tracks, caption: Caption): void {
  const firstRow = tracks.some(([{ label }]) => label?.row === 1) ? 1 : 2;
  const preferredX = (track: Track) => track.get(firstRow) ?? 0;
  const entering = tracks
    .filter(([{ upper, label }]) => !upper && !label)
    .map(([, track]) => track)
    .toSorted((a, b) => preferredX(a) - preferredX(b));
  const least = STATE_PADDING.x + caption.width + ARROW_SPACING - INSET;
  const places = spread(entering.map(preferredX), least, Infinity);
  for (const [index, x] of places.entries()) entering[index]?.set(0, x);
}

function labelOf({ link, label }: Route, track: Track, bands: ReadonlyMap<number, Band>): LabelBox[] {
  const band = label && bands.get(label.row);
  if (!label || !band) return [];
  const { width, height, row } = label;
  return [
    { link, width, height, x: (track.get(row) ?? 0) - width / 2, y: (band.top + band.bottom - height) / 2 },
  ];
}

/** Lays out a state from the inside out. dagre cannot end an edge at a nested state, so it gets one level at a time. */
export function drawState(
  state: ChartState,
  parent: ChartState | null,
  links: readonly Link[],
  textStyle: TextStyle,
): Drawing {
  const caption = stateCaption(state, parent === null, textStyle);
  const outline = { state, caption, isRegion: parent?.parallel ?? false, x: 0, y: 0 };
  const arrowsOnOneSide = Math.max(
    ...(['upper', 'lower'] as const).map((end) => links.filter((link) => link[end] === state.id).length),
  );
  const leastWidth = Math.max(caption.width, (arrowsOnOneSide - 1) * ARROW_SPACING) + 2 * STATE_PADDING.x;
  if (state.children.length === 0) {
    const size = { width: leastWidth, height: headerHeight(caption) };
    return { ...size, states: [{ ...outline, ...size }], labels: [], segments: [], ports: new Map() };
  }

  const { children, routes, lastRow } = rowsOf(state, links, (child) =>
    drawState(child, state, links, textStyle),
  );
  const { cells, columns, tracks } = tracksOf(children, routes);
  clearCaption(tracks, caption);
  const bands = bandsOf(cells, tracks, lastRow, headerHeight(caption));
  const crossing = tracks.filter(([{ label }]) => !label);
  const ports = new Map(
    crossing.map(([{ link, upper }, track]) => [link, INSET + (track.get(upper ? lastRow : 0) ?? 0)]),
  );
  const size = {
    width: Math.ceil(
      Math.max(leastWidth, columns.width + 2 * INSET, ...[...ports.values()].map((x) => x + INSET)),
    ),
    height: bands.get(lastRow)?.bottom ?? 0,
  };
  const own: Drawing = {
    ...size,
    ports,
    states: [],
    labels: tracks.flatMap(([route, track]) => labelOf(route, track, bands)),
    segments: tracks.flatMap(([route, track]) => segmentsOf(route, track, bands)),
  };
  const parts = [
    moved(own, INSET, 0),
    ...children.map((child) =>
      moved(child.drawing, INSET + leftOf(child, columns), bands.get(child.row)?.top ?? 0),
    ),
  ];
  return {
    ...size,
    ports,
    states: [{ ...outline, ...size }, ...parts.flatMap(({ states }) => states)],
    labels: parts.flatMap(({ labels }) => labels),
    segments: parts.flatMap(({ segments }) => segments),
  };
}
