import { expect, test } from 'vitest';
import { markdownText } from './markdown-text.ts';

test.each([
  '@name',
  '@org/team',
  'me@example.org',
  '#1',
  'owner/repo#1',
  'user/delete-pod/web-0#1',
  'GH-1',
  'gh-1',
  'CVE-2024-3094',
  'GHSA-jfh8-c2jp-5v3q',
  'a5c3785',
  'owner/repo@a5c3785',
  'https://example.org/a',
  'www.example.org',
  ':smile:',
  ':+1::tada:',
])('%s is set as code, which GitHub leaves alone', (word) => {
  expect(markdownText(`See ${word}. Or (${word})`)).toBe(`See \`${word}\`. Or (\`${word}\`)`);
});

test('half an emoji is code too, and the markup around code stays escaped', () => {
  expect(markdownText(':smile')).toBe('`:smile`');
  expect(markdownText('`@a`|\\@b')).toBe('\\``@a`\\`\\|\\\\`@b`');
});

test('an ordinary sentence is left as it is', () => {
  const sentence = 'DescribeVolumes: stale feedback on /dev/xvdba at 10.2 s, for web-0 on high-1.';
  expect(markdownText(sentence)).toBe(sentence);
});
