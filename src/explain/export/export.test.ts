import { describe, expect, test } from 'vitest';
import { analyseScenario } from '../../judge/analyse.ts';
import { deletePod, scenarioWith } from '../../judge/play.test-support.ts';
import { mainFinding } from '../../judge/summary/summary.ts';
import { LIBRARY, libraryEntry } from '../../library/index.ts';
import { AWKWARD, awkwardScenario } from '../../scenario/awkward-names.test-support.ts';
import { whyChain } from '../why.ts';
import { writeMarkdown } from './markdown.ts';
import { writeMermaid } from './mermaid.ts';
import { outlineOf } from './outline.ts';

const LINK = 'https://example.org/volrace/#v1.4.data.checksum';
const bug = analyseScenario(libraryEntry('stale-device-path').scenario);
const awkward = analyseScenario(awkwardScenario());
const idle = analyseScenario(scenarioWith({}));

function asDrawn(diagram: string): string {
  return diagram
    .replaceAll('<br/>', ' ')
    .replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
}

test('both forms say what happened, as the page does, and not "healed"', () => {
  const delayed = LIBRARY.map(({ scenario }) => analyseScenario(scenario)).find(
    ({ verdict, findings }) => verdict === 'healed' && mainFinding(findings).kind === 'pod-delayed',
  );
  for (const text of [writeMarkdown(delayed, LINK), writeMermaid(delayed)]) {
    expect(text).toMatch(/Verdict: Delayed \d+ min\./);
    expect(text).not.toContain('healed');
  }
});

describe('the write-up', () => {
  test('has the verdict, each step of the why-chain, a row for each event of the story, and the link', () => {
    const markdown = writeMarkdown(bug, LINK);
    const { steps } = whyChain(bug, mainFinding(bug.findings));
    expect(markdown).toMatch(/^# Stale device path\n\n\*\*Verdict: Stuck\.\*\* web-1 never starts/);
    expect(markdown.match(/^\d+\. /gm)).toHaveLength(steps.length);
    for (const { sentence } of steps) expect(markdown).toContain(sentence);
    expect(markdown.match(/^\| \d/gm)).toHaveLength(outlineOf(bug).events.length);
    expect(markdown).toContain('| EC2 (cloud API) | **!** DescribeVolumes: stale answer |');
    expect(markdown).toContain(`[Open this run in Volrace](<${LINK}>)\n\n_Simulated by Volrace`);
  });

  test('says how to open a link that points at its author’s machine', () => {
    expect(writeMarkdown(bug, 'http://127.0.0.1:4710/#v1')).toContain('paste it into Open');
  });

  test('has no empty section when nothing happens', () => {
    expect(writeMarkdown(idle, LINK).match(/^## .*/gm)).toEqual(['## Timeline', '## Reproduce it']);
  });

  test('keeps names as text', () => {
    const markdown = writeMarkdown(awkward, LINK).replace(`<${LINK}>`, '');
    const read = markdown.replace(/\\(.)|`(.*?)`/g, '$1$2');
    const markup = markdown.replace(/\\./g, '');
    for (const name of Object.values(AWKWARD)) expect(read).toContain(name);
    expect(markup).not.toMatch(/[<>&$]|__|\[b\]|\*a\*|`d`/);
    for (const row of markup.match(/^\|.*/gm)) expect(row.split('|')).toHaveLength(5);
    expect(markdown).toContain(String.raw`| 1\. \</svg\>\$\& starts |`);
  });
});

describe('the sequence diagram', () => {
  test('draws a message as an arrow, and a local step as a note', () => {
    const diagram = writeMermaid(bug).replace(/: [\d.]+ s · /g, ': ');
    const lanes = [...diagram.matchAll(/participant (\w+) as (.+?)<br/g)];
    const named = lanes.reduce((text, [, alias, title]) => text.replaceAll(alias, title), diagram);
    expect(named).toContain('Note over You: delete web-0');
    expect(named).toContain('Controller->>EC2: ! DescribeVolumes: stale answer');
    expect(named).toContain('EC2->>Controller: ! records it as attached');
    expect(named).toContain('API server->>kubelet: ! caches xvdbl');
    expect(named).toContain('Note over You,kubelet: Verdict: Stuck.');
  });

  test.each([bug, awkward, idle])('names only participants that it declares (%#)', (analysis) => {
    const diagram = writeMermaid(analysis);
    const declared = new Set(diagram.match(/(?<=participant )p\d+/g));
    expect(new Set(diagram.match(/\bp\d+\b/g))).toEqual(declared);
    expect(declared.size).toBeGreaterThan(0);
  });

  test('keeps names as text', () => {
    const diagram = writeMermaid(awkward).replaceAll('<br/>', ' ');
    const read = asDrawn(diagram);
    for (const name of Object.values(AWKWARD)) expect(read).toContain(name);
    expect(diagram.replace(/#\d+;|->>/g, '')).not.toMatch(/[<>#;%&$|`"]/);
  });
});

test.each(LIBRARY)(
  '$name names as inferred just the findings that its report does not show',
  ({ scenario, bug: notes }) => {
    for (const analysis of [scenario, notes?.twin ?? scenario].map((each) => analyseScenario(each))) {
      const inferred = (notes?.inferred ?? []).flatMap(
        (kind) => analysis.findings.find((finding) => finding.kind === kind) ?? [],
      );
      for (const written of [writeMarkdown(analysis, LINK), asDrawn(writeMermaid(analysis))]) {
        const note = /Inferred, not reported: .*/.exec(written)?.[0] ?? '';
        expect(note.match(/(?<=“).*?(?=”)/g) ?? []).toEqual(inferred.map(({ label }) => label));
      }
    }
  },
);

test('no name is left for GitHub to act on, and none holds an invisible control', () => {
  const [node, volume, pod] = ['@name', 'GH-1\u202E', ':smile'];
  const analysis = analyseScenario(
    scenarioWith({
      title: '#1 :tada: \u2066\u2028\u3164',
      nodes: [{ name: node }],
      volumes: [{ name: volume }],
      pods: [{ name: pod, node, volumes: [volume] }],
      actions: [deletePod('1s', pod)],
      faults: [{ kind: 'device-held', volume, from: '0s' }],
      edits: [{ event: `user/delete-pod/${pod}#1`, shift: '1s' }],
    }),
  );
  const markdown = writeMarkdown(analysis, LINK);
  const diagram = asDrawn(writeMermaid(analysis));
  for (const name of ['@name', 'GH-1', ':smile', ':tada:']) expect(markdown).toContain(`\`${name}\``);
  expect(markdown.replace(/`.*?`/g, '')).not.toMatch(/@|GH-|#\d|:smile|:tada/);
  for (const written of [markdown, diagram]) {
    expect(written).toContain(String.raw`\u202e`);
    expect(written).not.toMatch(/[\u202E\u2066\u2028\u3164]/);
  }
});

test('a long run is narrowed to the volume in trouble, and says what is left out', () => {
  const names = Array.from({ length: 30 }, (_, index) => `v${index}`);
  const crowd = {
    volumes: names.map((name) => ({ name })),
    pods: names.map((name) => ({ name, node: 'node-a', volumes: [name] })),
    actions: names.map((name) => deletePod('1s', name)),
  };
  const healthy = outlineOf(analyseScenario(scenarioWith(crowd)));
  expect(healthy.events).toHaveLength(80);
  expect(healthy.omission).toMatch(/^Events left out: \d+ after the last one shown\.$/);

  const faults = [{ kind: 'device-held', volume: 'v29', from: '0s' }];
  const troubled = analyseScenario(scenarioWith({ ...crowd, faults }));
  const { events, omission } = outlineOf(troubled);
  expect(events.map(({ label }) => label)).toContain('delete v29');
  expect(omission).toMatch(/^Events left out: \d+ about volumes other than v29\.$/);
  expect(writeMarkdown(troubled, LINK)).toContain(omission);
  expect(writeMermaid(troubled)).toContain(omission);
});
