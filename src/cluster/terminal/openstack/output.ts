import { yamlOf } from '../kubectl/get.ts';
import { ToolError } from '../shell.ts';

// The formatters of cliff, the library behind `openstack`, as they print into a pipe: no cell is wrapped.

/** A value that reads one way in a table, and another in the formats for programs. */
export class Formatted {
  constructor(
    readonly inTable: string,
    readonly value: unknown,
  ) {}
}

/** By column, in the order in which they are printed. */
export type Fields = Readonly<Record<string, unknown>>;

/** One thing's fields, or a list. `rows` has one row for the former. */
export interface Sheet {
  readonly isList: boolean;
  readonly columns: readonly string[];
  readonly rows: readonly Fields[];
}

export function sheetOf(fields: Fields): Sheet {
  return { isList: false, columns: Object.keys(fields), rows: [fields] };
}

/** Python's `repr`. */
function repr(value: unknown): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return value.includes("'") ? JSON.stringify(value) : `'${value}'`;
  if (Array.isArray(value)) return `[${value.map(repr).join(', ')}]`;
  if (typeof value !== 'object') return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, each]) => `${repr(key)}: ${repr(each)}`);
  return `{${pairs.join(', ')}}`;
}

const str = (value: unknown) => (typeof value === 'string' ? value : repr(value));
const forPrograms = (value: unknown) => (value instanceof Formatted ? value.value : value);
const forPeople = (value: unknown) => (value instanceof Formatted ? value.inTable : str(value));

/** `format_dict` of osc-lib. */
export function pairsIn(fields: Fields): string {
  return Object.keys(fields)
    .toSorted()
    .map((key) => `${key}='${str(fields[key])}'`)
    .join(', ');
}

function boxed(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = rows.flatMap((row) => {
    const cells = row.map((cell) => cell.split('\n'));
    const height = Math.max(...cells.map(({ length }) => length));
    return Array.from({ length: height }, (_, place) => cells.map((cell) => cell[place] ?? ''));
  });
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...lines.map((line) => line[column]?.length ?? 0)),
  );
  const rule = `+${widths.map((width) => '-'.repeat(width + 2)).join('+')}+`;
  const drawn = (cells: readonly string[]) =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  return [rule, drawn(headings), rule, ...lines.map(drawn), rule].join('\n');
}

function documentOf({ isList, columns, rows }: Sheet): unknown {
  const items = rows.map((row) => Object.fromEntries(columns.map((name) => [name, forPrograms(row[name])])));
  return isList ? items : items[0];
}

/** Each gives what is printed, in pieces that end a line. */
export const FORMATS: Readonly<Record<string, (sheet: Sheet) => string[]>> = {
  table({ isList, columns, rows }) {
    const [first] = rows;
    if (!first) return [''];
    const cells = isList
      ? rows.map((row) => columns.map((name) => forPeople(row[name])))
      : columns.map((name) => [name, forPeople(first[name])]);
    return [boxed(isList ? columns : ['Field', 'Value'], cells)];
  },
  json: (sheet) => [JSON.stringify(documentOf(sheet), null, 2)],
  // A list's keys are sorted, and one thing's fields are dumped one by one.
  yaml: (sheet) =>
    sheet.isList
      ? [yamlOf(documentOf(sheet), true)]
      : sheet.columns.map((name) => yamlOf(documentOf({ ...sheet, columns: [name] }), true)),
  value: ({ isList, columns, rows }) =>
    rows.flatMap((row) => {
      const cells = columns.map((name) => str(forPrograms(row[name])));
      return isList ? cells.join(' ') : cells;
    }),
};

const normalized = (column: string) => column.toLowerCase().trim().replaceAll(' ', '_');

export function isAmong(asked: readonly string[], column: string): boolean {
  return asked.some((each) => normalized(each) === normalized(column));
}

/** `-c` keeps the sheet's own order, and a name that is no column is an error only if none is one. */
export function withColumns(sheet: Sheet, asked: readonly string[]): Sheet {
  if (asked.length === 0) return sheet;
  const columns = sheet.columns.filter((column) => isAmong(asked, column));
  if (columns.length > 0) return { ...sheet, columns };
  throw new ToolError(
    `No recognized column names in ${repr(asked)}. Recognized columns are (${repr(sheet.columns).slice(1, -1)}).`,
  );
}
