import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { LIBRARY, libraryEntry } from '../library/index.ts';
import { decodeLink, encodeLink } from '../scenario/link.ts';
import { readScenario } from '../scenario/read.ts';
import { SAMPLE } from '../scenario/sample.test-support.ts';
import { builtCommand } from './process.test-support.ts';

const BUG = 'throttled-detach';
const volrace = builtCommand();
const jsonFrom = (args: string[], input?: string) =>
  JSON.parse(volrace.run([...args, '--json'], { input }).stdout);

test('lists the library', () => {
  const entries = LIBRARY.map(({ name, title, scenario }) => ({ name, title, profile: scenario.profile }));
  expect(jsonFrom(['list'])).toEqual(entries);
  expect(volrace.run(['list']).stdout).toMatch(/^throttled-detach +openshift-3\.9 +\w/m);
});

test('shows a bug and its healthy twin', () => {
  expect(readScenario(jsonFrom(['show', BUG]))).toEqual(libraryEntry(BUG)?.scenario);
  expect(readScenario(jsonFrom(['show', BUG, '--healthy']))).toEqual(libraryEntry(BUG)?.bug?.twin);
});

describe('run', () => {
  test('gives one result for a name, a file, a link and standard input', () => {
    const expected = jsonFrom(['run', BUG]);
    const document = jsonFrom(['show', BUG]);
    const link = volrace.run(['link', BUG]).stdout;
    writeFileSync(join(volrace.folder, 'bug.yaml'), stringify(document));
    expect(jsonFrom(['run', 'bug.yaml'])).toEqual(expected);
    expect(jsonFrom(['run', link])).toEqual(expected);
    expect(jsonFrom(['run', '-'], JSON.stringify(document))).toEqual(expected);
    expect(jsonFrom(['run', '-'], link)).toEqual(expected);
  });

  test('prints the public shape', () => {
    const edits = [{ event: 'no/such/event#1', shift: '3s' }];
    const document = jsonFrom(['show', BUG]);
    const result = jsonFrom(
      ['run', '-'],
      JSON.stringify({ ...document, edits: [...document.edits, ...edits] }),
    );
    expect(result).toMatchObject({ verdict: 'stuck', summary: expect.any(String), dormantEdits: edits });
    expect(result.findings).toContainEqual(expect.objectContaining({ kind: 'volume-leaked', untilMs: null }));
    expect(Object.keys(result.findings[0])).toEqual(['kind', 'volume', 'pod', 'node', 'fromMs', 'untilMs']);
    expect(Object.keys(result.events[0])).toEqual(['id', 'atMs', 'actor', 'label', 'causeId']);
  });

  test('prints the story by default, and every event with --all', () => {
    const ids: string[] = jsonFrom(['run', BUG]).events.map(({ id }: { id: string }) => id);
    const story = volrace.run(['run', BUG]).stdout;
    const everything = volrace.run(['run', BUG, '--all']).stdout;
    expect(story).toMatch(
      /Verdict: stuck\n[^]*Findings\n[^]*volume-leaked: .*never ends[^]*Events\n[^]*see --all/,
    );
    expect(story.split('\n').length).toBeLessThan(ids.length);
    expect(ids.filter((id) => !everything.includes(id))).toEqual([]);
  });

  test('takes a profile and switches over those of the scenario', () => {
    const fixed = jsonFrom(['run', BUG, '--set', 'detach-propagates-errors=on']);
    expect(fixed.verdict).not.toBe('stuck');
    const changes = ['--profile', 'k8s-1.22', '--set', 'uncertain-attach=off', '--set', 'attachment-sync=on'];
    expect(jsonFrom(['show', BUG, ...changes])).toMatchObject({
      profile: 'k8s-1.22',
      switches: { 'uncertain-attach': false, 'attachment-sync': true },
    });
  });

  test('exits with 1 only when --expect is not met', () => {
    expect(volrace.run(['run', BUG, '--expect', 'stuck'])).toMatchObject({ status: 0, stderr: '' });
    expect(volrace.run(['run', BUG, '--expect', 'healthy'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Verdict: stuck'),
      stderr: 'volrace: Expected the verdict healthy, but it is stuck.\n',
    });
  });

  test('says when a link recorded another verdict', () => {
    const scenario = readScenario(jsonFrom(['show', BUG]));
    const link = encodeLink({ scenario, playheadMs: 0, selection: null, verdict: 'healthy' }, '');
    expect(volrace.run(['run', link]).stderr).toMatch(/was "healthy" when it was shared/);
  });

  test('ends quietly when its reader has gone', async () => {
    const child = volrace.start(['run', BUG, '--all']);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });
});

describe('link', () => {
  test('records the verdict, and warns that the default address is local', () => {
    const { stdout, stderr } = volrace.run(['link', BUG]);
    expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#v1\.\S+\n$/);
    expect(decodeLink(stdout).verdict).toBe('stuck');
    expect(stderr).toContain('--base');
  });

  test('takes its base from --base, else from the environment', () => {
    const env = { VOLRACE_PUBLIC_URL: 'https://team.example/volrace/' };
    expect(volrace.run(['link', BUG], { env })).toMatchObject({
      stdout: expect.stringMatching(/^https:\/\/team\.example\/volrace\/#v1\./),
      stderr: '',
    });
    const { stdout } = volrace.run(['link', BUG, '--base', 'https://other.example/'], { env });
    expect(stdout).toMatch(/^https:\/\/other\.example\/#v1\./);
  });
});

describe('serve', () => {
  test('serves the page beside it, and refuses a port that is in use', async () => {
    mkdirSync(join(volrace.folder, 'page'));
    writeFileSync(join(volrace.folder, 'page', 'index.html'), '<title>Volrace</title>');
    const [firstOutput] = await once(volrace.start(['--port', '0']).stdout, 'data');
    const address = new URL(String(firstOutput));

    expect(address.hostname).toBe('127.0.0.1');
    expect(await (await fetch(address)).text()).toBe('<title>Volrace</title>');
    expect((await fetch(`${address.href}..%2Fpackage.json`)).status).toBe(404);
    expect(volrace.run(['serve', '--port', address.port])).toMatchObject({
      status: 2,
      stderr: `volrace: Port ${address.port} is in use. Choose another with --port.\n`,
    });
  });
});

test.each([
  [['rnu'], /unknown command 'rnu'\n\(Did you mean run\?\)/],
  [['run'], /missing required argument 'source'/],
  [['run', 'throtled-detach'], /Did you mean "throttled-detach"\?/],
  [['run', 'missing.yaml'], /missing\.yaml: There is no such file/],
  [['run', 'cli'], /cli: This is a folder/],
  [['run', '-'], /Standard input: Line 3, profile: Unknown profile "k8s-1\.2"/],
  [['run', 'https://example.org/#v1.400.abc'], /The link is truncated/],
  [['run', BUG, '--set', 'populator-adds-pods=on'], /not modelled yet/],
  [['run', BUG, '--set', 'uncertain-atach=on'], /Did you mean "uncertain-attach"\?/],
  [['run', BUG, '--set', 'uncertain-attach'], /uncertain-attach=on or uncertain-attach=off/],
  [['run', BUG, '--expect', 'fine'], /Unknown verdict "fine"/],
  [['show', '-', '--healthy'], /--healthy needs a library bug/],
  [['link', BUG, '--base', 'example.org'], /Give a whole address/],
  [['--port', '70000'], /A port is a number/],
])('refuses %j with exit code 2 and no stack trace', (args, message) => {
  const { status, stdout, stderr } = volrace.run(args, {
    input: stringify({ ...SAMPLE, profile: 'k8s-1.2' }),
  });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
