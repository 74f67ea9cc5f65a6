import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

/** The project's own rules that a file breaks. */
function lint(path, code) {
  const cwd = mkdtempSync(join(tmpdir(), 'volrace-lint-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, dirname(path)), { recursive: true });
  writeFileSync(join(cwd, path), code);
  const rules = {
    'volrace/layers': 'error',
    'volrace/any-cloud': 'error',
    'volrace/keep-outputs': 'error',
    'volrace/checked-facts': 'error',
  };
  writeFileSync(
    join(cwd, '.oxlintrc.json'),
    JSON.stringify({ jsPlugins: [resolve('scripts/lint/plugin.js')], rules }),
  );
  const { stdout } = spawnSync(
    process.execPath,
    [resolve('node_modules/oxlint/bin/oxlint'), '--format', 'json', path],
    { cwd, encoding: 'utf8' },
  );
  return JSON.parse(stdout).diagnostics.flatMap(
    ({ code: rule }) => /^volrace\((.*)\)$/.exec(rule)?.[1] ?? [],
  );
}

test.each([
  ['a tell whose result is dropped', 'export function act() { tell(to, message); }', ['keep-outputs']],
  [
    'a tell that is dropped behind a condition',
    'export function act() { ready && tell(to, message); }',
    ['keep-outputs'],
  ],
  [
    'a call of the cloud that is dropped',
    'export function act() { config.cloud.deleteDisk(volume); }',
    ['keep-outputs'],
  ],
  ['a tell that is returned', 'export const act = () => tell(to, message);', []],
  [
    'a fact that is asked for with `in`',
    "export const guard = ({ event }) => 'trottled' in event;",
    ['checked-facts'],
  ],
  ['a test of which cloud it is', "export const isEbs = config.cloud.id === 'aws';", ['any-cloud']],
  ['a switch on the cloud', 'switch (cloudOf(scenario).name) {}', ['any-cloud']],
  ['a trait of the cloud', 'export const canForce = config.cloud.hasForce;', []],
  ['an import of a later layer', "export const load = () => import('../../judge/judge.ts');", ['layers']],
])('%s', (_, code, broken) => {
  expect(lint('src/model/kubelet/machine.ts', code)).toEqual(broken);
});
