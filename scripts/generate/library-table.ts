import { format } from 'prettier';
import { LIBRARY } from '../../src/library/index.ts';

/** docs/library.md with the table at its end written afresh. */
export function withLibraryTable(doc: string): Promise<string> {
  const rows = LIBRARY.map(({ name, title, scenario, bug }) => [
    `\`${name}\``,
    title,
    `\`${scenario.profile}\``,
    bug?.expected.verdict ?? 'healthy',
    bug ? `[${bug.source.label}](${bug.source.url})` : '',
    bug ? (bug.fix?.label ?? 'none') : '',
  ]);
  const heading = ['Name', 'What happens', 'Profile', 'Verdict', 'Source', 'Fix'];
  const table = [heading, heading.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return format(doc.slice(0, doc.indexOf('| Name ')) + table.join('\n'), { parser: 'markdown' });
}
