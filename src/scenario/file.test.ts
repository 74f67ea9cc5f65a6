import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readScenarioFile, readScenarioText } from './file.ts';
import { encodeLink } from './link.ts';
import { readScenario } from './read.ts';
import { refusalOf, SAMPLE } from './sample.test-support.ts';

const scenario = readScenario(SAMPLE);
const json = JSON.stringify(SAMPLE, null, 2);
const yaml = stringify(SAMPLE);
const refusalOfText = (text: string) => refusalOf(() => readScenarioText(text));

test.each([
  ['JSON', json],
  ['JSON indented by tabs', JSON.stringify(SAMPLE, null, '\t')],
  ['JSON with comments', `// it's saved\n${json.replace('1,', '1, /* one\nor two */ // "x"')}`],
  ['JSON with trailing commas', json.replace(/\n\s*[}\]]/g, ',$&')],
  ['YAML', yaml],
  ['YAML between document markers', `# https://example.org/bug\n---\n${yaml}---\n`],
  ['long JSON', json.replace('"nodes": [', `$&${'\n'.repeat(200)}${' '.repeat(200_000)}`)],
  ['YAML with CRLF', yaml.replaceAll('\n', '\r\n')],
  ['YAML with CR', yaml.replaceAll('\n', '\r')],
  ['YAML indented by no-break spaces', yaml.replace(/^ +/gm, (indent) => '\u00A0'.repeat(indent.length))],
  ['YAML with no-break spaces after its fields', yaml.replaceAll(': ', ':\u00A0')],
  ['JSON in a Markdown fence', ['```json', json, '```'].join('\n')],
  ['YAML with an alias', yaml.replace('name: data', 'name: &disk data').replace('- data', '- *disk')],
  ['a link', encodeLink({ scenario, playheadMs: 0, selection: null, verdict: null }, 'https://example.org/')],
])('reads %s', (_, text) => {
  expect(readScenarioText(text)).toStrictEqual(scenario);
});

test.each([
  ['UTF-8 with a byte order mark', Buffer.from(`\uFEFF${json}`)],
  ['UTF-16LE', Buffer.from(`\uFEFF${yaml}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${yaml}`, 'utf16le').swap16()],
])('reads %s', (_, bytes) => {
  expect(readScenarioFile(bytes)).toStrictEqual(scenario);
});

test.each(['007', '1.10', 'no', '__proto__'])('keeps the unquoted name %s as it is written', (name) => {
  expect(readScenarioText(yaml.replaceAll('web-0', name)).pods[0]?.name).toBe(name);
});

test('names the line of a faulty field, or of the item that lacks one', () => {
  const start = 'version: 1\nprofile: k8s-1.22\nvolumes: [{ name: data }]\nnodes:\n  - name: a\n';
  expect(refusalOfText(`${start}    zoen: b`).message).toBe(
    'Line 6, nodes[0].zoen: Unknown field "zoen". Did you mean "zone"?',
  );
  expect(refusalOfText(`${start}  - zone: b`).message).toBe('Line 6, nodes[1].name: This field is required.');
});

test.each([
  ['an empty file', ' \n# nothing\n', /it is empty/],
  ['JSON that is cut short', json.slice(0, 200), /^Line \d+: This is not valid JSON or YAML/],
  ['a repeated field', json.replace('{', '{\n"version": 1,'), /^Line 3: "version" is given twice/],
  ['two documents', `${yaml}---\n${yaml}`, /A second document starts here/],
  ['an alias without an anchor', 'version: *one', /has no anchor/],
  ['an alias of its own parent', 'nodes: &loop [*loop]', /too large/],
  ['deep nesting', '['.repeat(100_000), /nested too deeply/],
  ['stray brackets', ']'.repeat(900_000), /^Line 1: This is not valid JSON or YAML/],
  ['a list without end', `[${'a,'.repeat(490_000)}`, /too large: it has over 250,000 values and signs/],
  ['an error at every step', `a:\n  b: "${'\\q'.repeat(490_000)}"`, /^Line 2: .* Invalid escape sequence/],
  ['a large file with an early fault', 'a:\n  b: 1\n c: 2\n'.repeat(60_000), /^Line 3: This is not valid/],
  ['too much text', `# ${'é'.repeat(500_000)}`, /too large: the limit is 1 MB/],
])('refuses %s', (_, text, message) => {
  expect(refusalOfText(text).message).toMatch(message);
});

test('reads a scenario in which each of 400 pods uses each of 200 volumes', () => {
  const volumes = Array.from({ length: 200 }, (_, index) => `v${index}`);
  const crowded = {
    ...SAMPLE,
    nodes: [{ name: 'node-a', attachLimit: 200 }],
    volumes: volumes.map((name) => ({ name })),
    pods: Array.from({ length: 400 }, (_, index) => ({ name: `web-${index}`, node: 'node-a', volumes })),
    actions: Array.from({ length: 998 }, () => SAMPLE.actions[0]),
  };
  expect(readScenarioText(JSON.stringify(crowded)).pods).toHaveLength(400);
});

test('refuses an alias bomb', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n}, `.repeat(9)}]`);
  expect(refusalOfText(['l0: &l0 [x]', ...levels].join('\n')).reason).toBe('too-large');
});

test('refuses bytes that are not Unicode text', () => {
  const latin1 = Buffer.from(yaml.replace('detach', 'détach'), 'latin1');
  expect(refusalOf(() => readScenarioFile(latin1)).message).toMatch(/not UTF-8 or UTF-16/);
});

test('UTF-16 without a byte order mark is refused by name', () => {
  expect(refusalOf(() => readScenarioFile(Buffer.from(json, 'utf16le'))).message).toMatch(/byte order mark/);
});
