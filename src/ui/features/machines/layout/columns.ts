import { graphlib, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';

/** Something that takes up room in one row. */
export interface Cell {
  readonly id: string;
  readonly row: number;
  readonly width: number;
  readonly height: number;
}

/** A line down from one cell to another, through every row between them. */
interface Strand {
  readonly id: string;
  readonly from: Cell;
  readonly to: Cell;
}

export interface Columns {
  readonly width: number;
  /** The centre of each cell. */
  readonly cells: ReadonlyMap<string, number>;
  /** Where each strand crosses the rows between its ends, from the top. */
  readonly strands: ReadonlyMap<string, readonly number[]>;
}

const CELL_GAP = 10;
const STRAND_GAP = 12;
const GROUP_GAP = 16;
/** The balanced layout reads best, so another must be clearly narrower to win. */
const WORTH_A_SKEW = 0.8;

/** dagre's ways of straightening edges. Which one is narrowest depends on the graph. */
const ALIGNMENTS = [undefined, 'UL', 'UR', 'DL', 'DR'] as const;

function graphOf(cells: readonly Cell[], strands: readonly Strand[], align?: GraphLabel['align']) {
  const graph = new graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: CELL_GAP, edgesep: STRAND_GAP, ...(align && { align }) });
  for (const { id, width } of cells) graph.setNode(id, { width, height: 10 });
  for (const { id, from, to } of strands) graph.setEdge(from.id, to.id, { minlen: to.row - from.row }, id);
  return graph;
}

function narrowest(cells: readonly Cell[], strands: readonly Strand[]) {
  const graphs = ALIGNMENTS.map((align) => {
    const graph = graphOf(cells, strands, align);
    layout(graph);
    return graph;
  });
  return graphs.reduce((best, each) =>
    (each.graph().width ?? 0) < (best.graph().width ?? 0) * WORTH_A_SKEW ? each : best,
  );
}

/**
 * Has dagre order each row and choose its x positions. Rows are given, as the least length of each strand; that
 * holds dagre to them only within a connected group, so groups are laid out apart and set side by side.
 */
export function columnsOf(cells: readonly Cell[], strands: readonly Strand[]): Columns {
  const columns = {
    width: -GROUP_GAP,
    cells: new Map<string, number>(),
    strands: new Map<string, number[]>(),
  };
  const groups = graphlib.alg.components(graphOf(cells, strands)).map((ids) => new Set(ids));
  const placeOf = (group: ReadonlySet<string>) => cells.findIndex(({ id }) => group.has(id));
  for (const group of groups.toSorted((a, b) => placeOf(a) - placeOf(b))) {
    const ownCells = cells.filter(({ id }) => group.has(id));
    const ownStrands = strands.filter(({ from }) => group.has(from.id));
    const graph = narrowest(ownCells, ownStrands);
    const centreOf = ({ id }: Cell) => graph.node(id).x ?? 0;
    // dagre gives a point for each end, each row and each gap between rows.
    const crossingsOf = ({ id, from, to }: Strand) =>
      (graph.edge(from.id, to.id, id).points ?? [])
        .slice(2, -2)
        .flatMap(({ x }, index) => (index % 2 ? [] : [x]));
    const extent = [
      ...ownCells.flatMap((cell) => [centreOf(cell) - cell.width / 2, centreOf(cell) + cell.width / 2]),
      ...ownStrands.flatMap(crossingsOf),
    ];
    const shift = columns.width + GROUP_GAP - Math.min(...extent);
    for (const cell of ownCells) columns.cells.set(cell.id, centreOf(cell) + shift);
    const shifted = (strand: Strand) => crossingsOf(strand).map((x) => x + shift);
    for (const strand of ownStrands) columns.strands.set(strand.id, shifted(strand));
    columns.width = Math.max(...extent) + shift;
  }
  return columns;
}
