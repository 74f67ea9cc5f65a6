/** The cells are Markdown already. The columns whose headings are among `right` are aligned to the right. */
export function markdownTable(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  right: readonly string[],
): string {
  const rule = headings.map((heading) => (right.includes(heading) ? '--:' : '---'));
  return [headings, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
