import { visible } from '../explain/export/visible.ts';

export const EXIT = { unexpectedVerdict: 1, badInput: 2, failed: 3 } as const;

/** A mistake in what the user asked for. Its message is all that they see. */
export class InputError extends Error {}

/** All output goes through here, since any of it may hold a name from a file, a log or the command line. */
export function writeLines(stream: 'stdout' | 'stderr', lines: readonly string[]): void {
  process[stream].write(`${lines.map(visible).join('\n')}\n`);
}

export function print(text: string): void {
  writeLines('stdout', text.split('\n'));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** A warning is one line, so a line break in a file's name cannot pass for a second message. */
export function warn(text: string): void {
  writeLines('stderr', [`volrace: ${text}`]);
}

/** A blank line, a heading and its indented lines. Nothing, if there are no lines. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines.map((line) => `  ${line}`)] : [];
}

/** Lines in which each cell but the last is padded to the width of its column. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  const shown = rows.map((row) => row.map(visible));
  for (const row of shown) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  return shown.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}
