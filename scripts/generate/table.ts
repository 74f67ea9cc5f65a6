import { format } from 'prettier';

export interface Table {
  readonly heading: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

export const code = (text: string) => `\`${text}\``;

function withTable(doc: string, { heading, rows }: Table): string {
  const old = new RegExp(`^\\| ${heading[0]} +\\|.*\\n(\\|.*\\n)*`, 'gm');
  const count = doc.match(old)?.length ?? 0;
  if (count !== 1) throw new Error(`The page must have one table headed "${heading[0]}", and has ${count}.`);
  const lines = [heading, heading.map(() => '-'), ...rows].map(
    (cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |\n`,
  );
  return doc.replace(old, () => lines.join(''));
}

/** A page with these tables written afresh. Each replaces the one whose first column has the same heading. */
export function withTables(doc: string, tables: readonly Table[]): Promise<string> {
  return format(tables.reduce(withTable, doc), { parser: 'markdown', printWidth: 110, singleQuote: true });
}
