import type { OutputRow } from './logs/types.ts';

/** A heading or a field, which belongs to no event. */
export function plain(text: string): OutputRow {
  return { text, messageColumn: null, eventId: null, count: 1, warning: false, caution: null };
}

export function aligned(rows: readonly (readonly string[])[], gap: number): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => (column < row.length - 1 ? cell.padEnd((widths[column] ?? 0) + gap) : cell))
      .join(''),
  );
}
