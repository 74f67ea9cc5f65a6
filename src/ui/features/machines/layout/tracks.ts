import { pairs, sum } from 'd3-array';
import { columnsOf, type Cell, type Columns } from './columns.ts';
import { MARKER_WIDTH } from './drawing.ts';
import type { ChildCell, Route } from './rows.ts';

export const ARROW_SPACING = 14;
const CORNER = 10;

/** A route's x in each row that it touches. */
export type Track = Map<number, number>;

export type Tracks = readonly (readonly [Route, Track])[];

function strandsOf({ link, cells }: Route) {
  return pairs(cells).map(([from, to]) => ({ id: `${link.id} ${from.row}`, from, to }));
}

export function leftOf(child: ChildCell, columns: Columns): number {
  return (columns.cells.get(child.id) ?? 0) - child.width / 2 + (child.state.initial ? MARKER_WIDTH : 0);
}

/** Keeps the order of `preferred`, and moves each as little as will keep them apart and within the range. */
export function spread(preferred: readonly number[], least: number, most: number): number[] {
  const places: number[] = [];
  for (const [index, wantedX] of preferred.entries()) {
    const latest = most - (preferred.length - 1 - index) * ARROW_SPACING;
    const earliest = index === 0 ? least : (places[index - 1] ?? 0) + ARROW_SPACING;
    places.push(Math.max(earliest, Math.min(wantedX, latest)));
  }
  return places;
}

/** Gives each route its own spot on the top or bottom side of a child, facing where it goes next. */
function dock(child: ChildCell, left: number, end: 'upper' | 'lower', tracks: Tracks) {
  const docking = tracks.filter(([route]) => route[end] === child);
  const nextRow = child.row + (end === 'upper' ? 1 : -1);
  const { ports, width } = child.drawing;
  const preferredX = (track: Track) => track.get(nextRow) ?? left;
  const taken = docking.flatMap(([{ link }, track]) => {
    const port = ports.get(link);
    if (port !== undefined) track.set(child.row, left + port);
    return port === undefined ? [] : [left + port];
  });
  const free = docking
    .flatMap(([{ link }, track]) => (ports.has(link) ? [] : [track]))
    .toSorted((a, b) => preferredX(a) - preferredX(b));
  const [least, most] = [left + CORNER, left + width - CORNER];
  for (const [index, place] of spread(free.map(preferredX), least, most).entries()) {
    const nearby = [0, 1, -1, 2, -2, 3, -3].map((steps) => place + steps * ARROW_SPACING);
    const isClear = (x: number) =>
      x >= least && x <= most && taken.every((other) => Math.abs(other - x) > ARROW_SPACING - 1);
    const x = nearby.find(isClear) ?? place;
    taken.push(x);
    free[index]?.set(child.row, x);
  }
}

/**
 * dagre knows nothing of a nested state's ports. This puts the labels in the row beside it in their order, unless
 * something else runs between those labels.
 */
function untangle(child: ChildCell, left: number, row: number, tracks: Tracks): void {
  const { ports } = child.drawing;
  const own = tracks.flatMap(([{ link, upper, lower, label }, track]) => {
    if (label?.row !== row || (upper !== child && lower !== child)) return [];
    const [x, port] = [track.get(row) ?? 0, ports.get(link)];
    return [{ track, x, width: label.width, wantedX: port === undefined ? x : left + port }];
  });
  const from = Math.min(...own.map(({ x, width }) => x - width / 2));
  const until = Math.max(...own.map(({ x, width }) => x + width / 2));
  const between = tracks.map(([, track]) => track.get(row) ?? NaN).filter((x) => x > from && x < until);
  if (ports.size === 0 || own.length < 2 || between.length > own.length) return;
  const gap = (until - from - sum(own, ({ width }) => width)) / (own.length - 1);
  let next = from;
  for (const { track, width } of own.toSorted((a, b) => a.wantedX - b.wantedX)) {
    track.set(row, next + width / 2);
    next += width + gap;
  }
}

export function tracksOf(children: readonly ChildCell[], routes: readonly Route[]) {
  const cells = [...new Set<Cell>([...children, ...routes.flatMap((route) => route.cells)])];
  const columns = columnsOf(cells, routes.flatMap(strandsOf));
  const tracks = routes.map((route): readonly [Route, Track] => {
    const track: Track = new Map(route.cells.map(({ id, row }) => [row, columns.cells.get(id) ?? 0]));
    for (const { id, from } of strandsOf(route)) {
      for (const [index, x] of (columns.strands.get(id) ?? []).entries()) track.set(from.row + 1 + index, x);
    }
    return [route, track];
  });
  for (const child of children) {
    for (const row of [child.row - 1, child.row + 1]) untangle(child, leftOf(child, columns), row, tracks);
  }
  for (const child of children) {
    for (const end of ['upper', 'lower'] as const) dock(child, leftOf(child, columns), end, tracks);
  }
  return { cells, columns, tracks };
}
