import { format } from 'prettier';
import { groupOf, GROUPS } from '../../src/library/groups.ts';
import { LIBRARY } from '../../src/library/index.ts';

/** docs/library.md with the table at its end written afresh. */
export function withLibraryTable(doc: string): Promise<string> {
  const rows = LIBRARY.map((entry) => {
    const { name, title, scenario, bug } = entry;
    return [
      `\`${name}\``,
      title,
      GROUPS[groupOf(entry)].title,
      `\`${scenario.profile}\``,
      bug?.expected.verdict ?? 'healthy',
      bug ? `[${bug.source.label}](${bug.source.url})` : '',
      bug ? (bug.fix?.label ?? 'none') : '',
    ];
  });
  const heading = ['Name', 'What happens', 'Group', 'Profile', 'Verdict', 'Source', 'Fix'];
  const table = [heading, heading.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return format(doc.slice(0, doc.indexOf('| Name ')) + table.join('\n'), { parser: 'markdown' });
}
