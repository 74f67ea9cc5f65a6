import { expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { libraryEntry } from '../../library/index.ts';
import { writeMarkdown } from './markdown.ts';
import { writeMermaid } from './mermaid.ts';
import { noteLines } from './notes.ts';

const LINK = 'https://example.org/volrace/#v1';
const MARKUP = '<b>@ops</b> | #1; *now* \u202e';
const told = analyseScenario({
  ...libraryEntry('stale-device-path').scenario,
  startsAt: '2026-03-14T09:26:00+01:00',
  notes: [
    { event: 'user/stop-controller#1', text: 'Never' },
    { atMs: 240_000, text: MARKUP },
    { event: 'user/delete-pod/web-0#1', text: 'Paged here' },
  ],
});

test('each note says where it is pinned', () => {
  expect(noteLines(told)).toEqual([
    '1. 09:26:02 UTC+01:00, on “delete web-0”: Paged here',
    `2. 09:30:00 UTC+01:00: ${MARKUP}`,
    '3. On the action “stop controller”, which does not happen in this run: Never',
  ]);
});

test('the write-up has the notes as text, and wall-clock times with their zone', () => {
  const markdown = writeMarkdown(told, LINK);
  expect(markdown).toContain('\n\n0 s is 2026-03-14 09:26:00 UTC+01:00.\n\n');
  expect(markdown).toContain('## Notes\n\n1. **09:26:02 UTC+01:00, on “delete web-0”:** Paged here\n');
  expect(markdown).toContain(
    '2. **09:30:00 UTC+01:00:** \\<b\\>`@ops`\\</b\\> \\| `#1`; \\*now\\* \\\\u202e\n',
  );
  expect(markdown).toContain('| Time (UTC+01:00) | Elapsed | Who | What |');
  expect(markdown).toContain('| 09:26:02 | 2 s | You (kubectl) | delete web-0 |');
  expect(markdown).toContain('`pod-stuck` starts at 09:26:10.4 UTC+01:00');
});

test('the sequence diagram has each note as text, after its event', () => {
  const lines = writeMermaid(told).split('\n');
  const deletion = lines.findIndex((line) => line.endsWith('09:26:02 · delete web-0'));
  expect(lines[deletion + 1]).toMatch(/Note 1 .*: Paged here$/);
  expect(lines.find((line) => line.includes('Note 2'))).toContain(
    '#60;b#62;#64;ops#60;/b#62; #124; #35;1#59;',
  );
  expect(lines[lines.findIndex((line) => line.includes('Verdict:')) - 1]).toMatch(/Note 3 .*does not happen/);
});
