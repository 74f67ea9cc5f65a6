import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { InputError } from '../../src/cli/output.ts';
import { jobsFor } from './jobs.ts';

vi.mock('../../src/cli/output.ts', async (original) => ({ ...(await original()), print() {} }));

const folder = mkdtempSync(join(tmpdir(), 'volrace-jobs-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function orderWith(options) {
  const [order] = await jobsFor(['scripts/lab/recordings/1.34/move.json'], { output: folder, ...options });
  return order;
}

function orderTyping(text) {
  const type = join(folder, 'commands.txt');
  writeFileSync(type, text);
  return orderWith({ type });
}

test('--set applies to a recording that is made again', async () => {
  const { scenario } = await orderWith({ set: { 'disable-force-detach-on-timeout': true } });
  expect(scenario.switches).toMatchObject({ 'disable-force-detach-on-timeout': true });
});

test('--healthy is refused for a recording, which has no twin', async () => {
  await expect(orderWith({ healthy: true })).rejects.toThrow('--healthy needs a library bug');
});

test('a --type file that cannot be read is bad input', async () => {
  await expect(orderWith({ type: join(folder, 'missing.txt') })).rejects.toThrow(InputError);
});

test('a typed command keeps a word with a star in it, and loses its comment', async () => {
  const { typed } = await orderTyping('# Pods\nkubectl get pods -o jsonpath={.items[*].kind} # Kinds\n');
  expect(typed).toEqual([['get', 'pods', '-o', 'jsonpath={.items[*].kind}']]);
});

test('a typed command that needs a shell is refused with its line', async () => {
  await expect(orderTyping('kubectl get pv\nkubectl get pods | grep web')).rejects.toThrow(
    'line 2: The lab runs kubectl without a shell, so it cannot use "|".',
  );
});
