import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { writeMermaid } from '../explain/export/mermaid.ts';
import { analyseScenario } from '../judge/analyse.ts';
import { LIBRARY, libraryEntry } from '../library/index.ts';
import { scenarioJsonSchema } from '../scenario/json-schema.ts';
import { decodeLink, encodeLink } from '../scenario/link.ts';
import { readScenario } from '../scenario/read.ts';
import { SAMPLE } from '../scenario/sample.test-support.ts';
import { volrace } from './execute.test-support.ts';

const BUG = 'throttled-detach';
const jsonFrom = async (args: string[], input?: string) =>
  JSON.parse((await volrace([...args, '--json'], { input })).stdout);

test('lists the library', async () => {
  const entries = LIBRARY.map(({ name, title, scenario }) => ({ name, title, profile: scenario.profile }));
  expect(await jsonFrom(['list'])).toEqual(entries);
  expect((await volrace(['list'])).stdout).toMatch(/^throttled-detach +openshift-3\.9 +\w/m);
});

test('shows a bug and its healthy twin', async () => {
  expect(readScenario(await jsonFrom(['show', BUG]))).toEqual(libraryEntry(BUG)?.scenario);
  expect(readScenario(await jsonFrom(['show', BUG, '--healthy']))).toEqual(libraryEntry(BUG)?.bug?.twin);
});

describe('run', () => {
  test('gives one result for a name, a file, a link and standard input', async () => {
    const expected = await jsonFrom(['run', BUG]);
    const document = await jsonFrom(['show', BUG]);
    const link = (await volrace(['link', BUG])).stdout;
    const folder = mkdtempSync(join(tmpdir(), 'volrace-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'bug.yaml'), stringify(document));
    expect(await jsonFrom(['run', join(folder, 'bug.yaml')])).toEqual(expected);
    expect(await jsonFrom(['run', link])).toEqual(expected);
    expect(await jsonFrom(['run', '-'], JSON.stringify(document))).toEqual(expected);
    expect(await jsonFrom(['run', '-'], link)).toEqual(expected);
  });

  test('prints the public shape', async () => {
    const edits = [{ event: 'no/such/event#1', shift: '3s' }];
    const document = await jsonFrom(['show', BUG]);
    const result = await jsonFrom(
      ['run', '-'],
      JSON.stringify({ ...document, edits: [...document.edits, ...edits] }),
    );
    expect(result).toMatchObject({ verdict: 'stuck', summary: expect.any(String), dormantEdits: edits });
    expect(result.findings).toContainEqual(expect.objectContaining({ kind: 'volume-leaked', untilMs: null }));
    expect(Object.keys(result.findings[0])).toEqual(['kind', 'volume', 'pod', 'node', 'fromMs', 'untilMs']);
    expect(Object.keys(result.events[0])).toEqual(['id', 'atMs', 'actor', 'label', 'causeId']);
  });

  test('prints the story by default, and every event with --all', async () => {
    const ids: string[] = (await jsonFrom(['run', BUG])).events.map(({ id }: { id: string }) => id);
    const story = (await volrace(['run', BUG])).stdout;
    const everything = (await volrace(['run', BUG, '--all'])).stdout;
    expect(story).toMatch(
      /Verdict: stuck\n[^]*Findings\n[^]*volume-leaked: .*never ends[^]*Events\n[^]*see --all/,
    );
    expect(story.split('\n').length).toBeLessThan(ids.length);
    expect(ids.filter((id) => !everything.includes(id))).toEqual([]);
  });

  test('takes a profile and switches over those of the scenario', async () => {
    const fixed = await jsonFrom(['run', BUG, '--set', 'detach-propagates-errors=on']);
    expect(fixed.verdict).not.toBe('stuck');
    const changes = ['--profile', 'k8s-1.22', '--set', 'uncertain-attach=off', '--set', 'attachment-sync=on'];
    expect(await jsonFrom(['show', BUG, ...changes])).toMatchObject({
      profile: 'k8s-1.22',
      switches: { 'uncertain-attach': false, 'attachment-sync': true },
    });
  });

  test('exits with 1 only when --expect is not met', async () => {
    expect(await volrace(['run', BUG, '--expect', 'stuck'])).toMatchObject({ status: 0, stderr: '' });
    expect(await volrace(['run', BUG, '--expect', 'healthy'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Verdict: stuck'),
      stderr: 'volrace: Expected the verdict healthy, but it is stuck.\n',
    });
  });

  test('says when a link recorded another verdict', async () => {
    const scenario = readScenario(await jsonFrom(['show', BUG]));
    const link = encodeLink({ scenario, playheadMs: 0, selection: null, verdict: 'healthy' }, '');
    expect((await volrace(['run', link])).stderr).toMatch(/was "healthy" when it was shared/);
  });
});

describe('link', () => {
  test('records the verdict, and warns that the default address is local', async () => {
    const { stdout, stderr } = await volrace(['link', BUG]);
    expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#v1\.\S+\n$/);
    expect(decodeLink(stdout).verdict).toBe('stuck');
    expect(stderr).toContain('--base');
  });

  test('takes its base from --base, else from the environment', async () => {
    const publicUrl = 'https://team.example/volrace/';
    expect(await volrace(['link', BUG], { publicUrl })).toMatchObject({
      stdout: expect.stringMatching(/^https:\/\/team\.example\/volrace\/#v1\./),
      stderr: '',
    });
    const { stdout } = await volrace(['link', BUG, '--base', 'https://other.example/'], { publicUrl });
    expect(stdout).toMatch(/^https:\/\/other\.example\/#v1\./);
  });
});

test('exports a write-up whose link opens the run, and a sequence diagram', async () => {
  const { scenario } = libraryEntry(BUG);
  const { stdout, stderr } = await volrace(['export', BUG, '--base', 'https://team.example/']);
  expect(stdout).toMatch(/^# Throttled detach\n[^]*## Why[^]*## Timeline[^]*<https:\/\/team\.example\/#v1\./);
  expect(decodeLink(stdout).scenario).toEqual(scenario);
  expect(stderr).toBe('');
  expect(await volrace(['export', BUG, '--format', 'mermaid'])).toEqual({
    status: 0,
    stdout: writeMermaid(analyseScenario(scenario)),
    stderr: '',
  });
});

test('prints the JSON Schema', async () => {
  expect(await jsonFrom(['schema'])).toEqual(scenarioJsonSchema());
});

test.each([
  [['rnu'], /unknown command 'rnu'\n\(Did you mean run\?\)/],
  [['run'], /missing required argument 'source'/],
  [['run', 'throtled-detach'], /Did you mean "throttled-detach"\?/],
  [['run', 'missing.yaml'], /missing\.yaml: There is no such file/],
  [['run', 'src'], /src: This is a folder/],
  [['run', '-'], /Standard input: Line 3, profile: Unknown profile "k8s-1\.2"/],
  [['run', 'https://example.org/#v1.400.abc'], /The link is truncated/],
  [['run', BUG, '--set', 'populator-adds-pods=on'], /not modelled yet/],
  [['run', BUG, '--set', 'uncertain-atach=on'], /Did you mean "uncertain-attach"\?/],
  [['run', BUG, '--set', 'uncertain-attach'], /uncertain-attach=on or uncertain-attach=off/],
  [['run', BUG, '--expect', 'fine'], /Unknown verdict "fine"/],
  [['show', '-', '--healthy'], /--healthy needs a library bug/],
  [['link', BUG, '--base', 'example.org'], /Give a whole address/],
  [['export', BUG, '--format', 'mermad'], /Did you mean "mermaid"\?/],
  [['--port', '70000'], /A port is a number/],
])('refuses %j with exit code 2 and no stack trace', async (args, message) => {
  const { status, stdout, stderr } = await volrace(args, {
    input: stringify({ ...SAMPLE, profile: 'k8s-1.2' }),
  });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('run gives the notes as text, and the time of day of each event', async () => {
  const notes = [{ at: '4m', text: 'We added \u202ethe taint' }];
  const input = JSON.stringify({ ...SAMPLE, startsAt: '2026-03-14 09:26 -0800', notes });
  const { stdout } = await volrace(['run', '-'], { input });
  expect(stdout).toContain('0 s is 2026-03-14 09:26:00 UTC-08:00.');
  expect(stdout).toContain('Notes\n  1. 09:30:00 UTC-08:00: We added \\u202ethe taint\n');
  expect((await jsonFrom(['run', '-'], input)).notes).toEqual([
    { atMs: 240_000, eventId: null, text: notes[0].text },
  ]);
  expect(stdout).toMatch(/^ {2}09:26:05 +5 s +You +.*delete web-0$/m);
});

test('run gives the downtime, in words and as JSON', async () => {
  const file = 'src/judge/cases/downtime-understated.yaml';
  const { verdict, downtime } = await jsonFrom(['run', file]);
  expect([verdict, downtime.map(({ pod }) => pod)]).toEqual(['healed', ['db-0', 'db-1', 'db-2']]);
  expect(Object.keys(downtime[2])).toEqual(['pod', 'fromMs', 'untilMs', 'phases']);
  expect(downtime[2].phases[0]).toEqual({
    name: 'node not yet known dead',
    fromMs: 125_000,
    untilMs: 175_005,
  });
  expect((await volrace(['run', file])).stdout).toMatch(
    /db-2: down from 2 min 5 s, 8 min 2 s\n +node not yet known dead +50 s\n/,
  );
});
