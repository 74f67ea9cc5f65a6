import { sum } from 'd3-array';
import { yamlOf } from '../kubectl/get.ts';
import { notModelled } from '../shell.ts';

type Fields = Readonly<Record<string, unknown>>;

const isScalar = (value: unknown) => typeof value !== 'object' || value === null;
const isFields = (value: unknown): value is Fields => !isScalar(value) && !Array.isArray(value);

/** Python's `str`. */
function shown(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return value === null || value === undefined ? 'None' : String(value as string | number);
}

function scalarKeys(items: readonly Fields[]): string[] {
  return [
    ...new Set(items.flatMap((item) => Object.keys(item).filter((key) => isScalar(item[key])))),
  ].toSorted();
}

/** A line for each object, which starts with the name of its field, and after it the lines of what it holds. */
function textLines(value: unknown, label?: string, keys?: readonly string[]): string[] {
  const line = (cells: readonly unknown[]) =>
    [...(label === undefined ? [] : [label.toUpperCase()]), ...cells.map(shown)].join('\t');
  if (isFields(value)) {
    const own = keys ?? scalarKeys([value]);
    const nested = Object.keys(value).filter((key) => !own.includes(key));
    return [
      ...(own.length > 0 ? [line(own.map((key) => (key in value ? value[key] : '')))] : []),
      ...nested.toSorted().flatMap((key) => textLines(value[key], key)),
    ];
  }
  if (!Array.isArray(value)) return [shown(value)];
  if (value.some(isFields))
    return value.flatMap((item) => textLines(item, label, scalarKeys(value.filter(isFields))));
  const scalars = value.filter(isScalar);
  const own = label === undefined ? [line(scalars)] : scalars.map((scalar) => line([scalar]));
  return [
    ...(scalars.length > 0 ? own : []),
    ...value.filter((item) => !isScalar(item)).flatMap((item) => textLines(item, label)),
  ];
}

/** The cells of a result that is one flat table, with its headings if it has any. */
function gridOf(value: unknown): { headings: string[]; rows: string[][] } {
  const items = (Array.isArray(value) ? value : [value]).flatMap((item: unknown) =>
    Array.isArray(item) && !item.every(isScalar) ? (item as unknown[]) : [item],
  );
  const headings = items.every(isFields) ? Object.keys(items[0] ?? {}).toSorted() : [];
  const rows = items.map((item) =>
    isFields(item) && headings.length > 0 ? headings.map((key) => item[key]) : [item].flat(),
  );
  if (!rows.flat().every(isScalar))
    throw notModelled('a table within a table', 'Give a --query that picks single values.');
  return { headings, rows: rows.map((row) => row.map(shown)) };
}

function tableLines(value: unknown, title: string): string[] {
  const { headings, rows } = gridOf(value);
  const natural = (rows[0] ?? []).map(
    (_, column) => 4 + Math.max(...[headings, ...rows].map((row) => row[column]?.length ?? 0)),
  );
  if (natural.length === 0) return [];
  const total = Math.max(sum(natural), title.length) + 2;
  const scaled = natural.map((width) => Math.round((width * total) / sum(natural)));
  // What rounding adds comes off the first columns, and what it takes goes onto the last.
  const excess = sum(scaled) - total;
  const widths = scaled.map(
    (width, column) => width - Number(column < excess) + Number(scaled.length - column <= -excess),
  );
  const centred = (text: string, width: number) =>
    ' '.repeat(Math.max(0, (width >> 1) - (text.length >> 1) - 1)) + text;
  const line = (edge: string, fill: string, cell: (column: number, width: number) => string) =>
    `${edge}${widths.map((width, column) => cell(column, width).padEnd(width - (column === 0 ? 2 : 1), fill)).join(edge)}${edge}`;
  const rule = line('+', '-', () => '');
  return [
    '-'.repeat(total),
    `|${centred(title, total).padEnd(total - 2)}|`,
    rule,
    ...(headings.length > 0
      ? [line('|', ' ', (column, width) => centred(headings[column] ?? '', width)), rule]
      : []),
    ...rows.map((row) => line('|', ' ', (column) => `  ${row[column] ?? ''}`)),
    rule,
  ];
}

export const FORMATS: Readonly<Record<string, (value: unknown, call: string) => readonly string[]>> = {
  json: (value) => [JSON.stringify(value, null, 4)],
  yaml: (value) => [yamlOf(value, true)],
  text: (value) => textLines(value),
  table: tableLines,
};
