/** The cells of one line. The last is never padded. */
export type Row = readonly string[];

/** Go's `text/tabwriter`: a column is as wide as its widest cell in each unbroken stretch of lines that have it. */
export function tabulate(rows: readonly Row[], padding: number, leastWidth = 0): string[] {
  const lines = rows.map(() => '');
  for (let column = 0; rows.some((row) => column < row.length); column++) {
    let width = 0;
    const isPadded = (place: number) => column < (rows[place]?.length ?? 0) - 1;
    for (const [place, row] of rows.entries()) {
      if (!isPadded(place)) width = 0;
      else if (width === 0)
        for (let next = place; isPadded(next); next++)
          width = Math.max(width, leastWidth, (rows[next]?.[column]?.length ?? 0) + padding);
      lines[place] += (row[column] ?? '').padEnd(width);
    }
  }
  return lines;
}
