import { statesIn, type ChartState } from '../../../../explain/charts/chart.ts';
import type { Cell } from './columns.ts';
import { LABEL_PADDING, MARKER_WIDTH, type Drawing } from './drawing.ts';
import type { Link } from './links.ts';

export interface ChildCell extends Cell {
  readonly state: ChartState;
  readonly drawing: Drawing;
}

/** The part of a link that lies directly within one state. */
export interface Route {
  readonly link: Link;
  /** Undefined where it comes from the state's top or goes to its bottom. */
  readonly upper: ChildCell | undefined;
  readonly lower: ChildCell | undefined;
  readonly label: Cell | undefined;
  /** From the top. */
  readonly cells: readonly Cell[];
}

/**
 * Puts the children of a state in rows, each below those that are defined before it and linked to it. A row of
 * labels lies between each two rows of states, and a link's label is next to the state that it leaves.
 */
export function rowsOf(parent: ChartState, links: readonly Link[], draw: (child: ChartState) => Drawing) {
  const holders = new Map(
    parent.children.flatMap((child) => statesIn(child).map(({ id }) => [id, child.id])),
  );
  const own = links.filter(({ upper, lower }) => holders.get(upper) !== holders.get(lower));
  const children = new Map<string | undefined, ChildCell>();
  for (const state of parent.children) {
    const rowsAbove = own
      .filter(({ lower }) => holders.get(lower) === state.id)
      .map(({ upper }) => children.get(holders.get(upper))?.row ?? 0);
    const drawing = draw(state);
    const width = drawing.width + (state.initial ? MARKER_WIDTH : 0);
    const row = Math.max(0, ...rowsAbove) + 2;
    children.set(state.id, { id: state.id, row, width, height: drawing.height, state, drawing });
  }
  const lastRow = Math.max(...[...children.values()].map(({ row }) => row)) + 1;

  const routes = own.map((link): Route => {
    const [upper, lower] = [link.upper, link.lower].map((id) => children.get(holders.get(id)));
    const edgeCell = (row: number): Cell => ({ id: `end ${link.id}`, row, width: 1, height: 0 });
    const [first, last] = [upper ?? edgeCell(0), lower ?? edgeCell(lastRow)];
    const isLabelledHere = lower !== undefined && (upper !== undefined || link.upper === parent.id);
    const label = {
      id: `label ${link.id}`,
      row: link.source === link.upper ? first.row + 1 : last.row - 1,
      width: link.caption.width + 2 * LABEL_PADDING.x,
      height: link.caption.height + 2 * LABEL_PADDING.y,
    };
    const cells = isLabelledHere ? [first, label, last] : [first, last];
    return { link, upper, lower, label: isLabelledHere ? label : undefined, cells };
  });
  return { children: [...children.values()], routes, lastRow };
}
