import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { volrace } from './execute.test-support.ts';

const TYPED = 'a\u001B[2J\u009B\u202E\r\nb';
const SHOWN = String.raw`a\u001b[2J\u009b\u202e\u000d\u000ab`;
const LIVE = /(?!\n)[\p{Cc}\p{Cf}]/u;

const folder = mkdtempSync(join(tmpdir(), 'volrace-'));
afterAll(() => rmSync(folder, { recursive: true }));
const [log, binary] = [join(folder, `${TYPED}.log`), join(folder, `${TYPED}.bin`)];
copyFileSync('src/import/reports/failed-pv.txt', log);
writeFileSync(binary, Buffer.from(Array.from({ length: 4096 }, (_, at) => (at * at) % 7)));

test.each([
  ['a missing file', ['run', `${TYPED}.yaml`]],
  ['a file that is no scenario', ['show', log]],
  ['a missing log', ['import', TYPED]],
  ['refused logs', ['import', binary, binary]],
  ['a log that is read', ['import', log]],
  ['a command', [TYPED]],
  ['an option', ['list', `--${TYPED}`]],
  ['the value of an option', ['--port', TYPED]],
])('controls in the name of %s are shown, and do not reach the terminal', async (_, args) => {
  const { stdout, stderr } = await volrace(args);
  expect(stdout + stderr).toContain(SHOWN);
  expect(stdout + stderr).not.toMatch(LIVE);
});

test('JSON has no live control, and keeps its value', async () => {
  const title = 'a\\\u202Eb\u{E0041}';
  const document = { ...JSON.parse((await volrace(['show', 'first-attach'])).stdout), title };
  const printed = async (...args: string[]) => {
    const { status, stdout } = await volrace(args, { input: JSON.stringify(document) });
    expect(status).toBe(0);
    expect(stdout).not.toMatch(LIVE);
    return stdout;
  };
  expect(JSON.parse(await printed('show', '-'))).toEqual(document);
  expect(JSON.parse(await printed('import', log, '--json')).events[0].file).toBe(log);
  expect(await printed('run', '-')).toContain(String.raw`a\\u202eb\udb40\udc41`);
});
