// What only the built command in a process of its own can show. The rest is in execute.test.ts.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { builtCommand } from './process.test-support.ts';

const BUG = 'throttled-detach';
const volrace = builtCommand();

test('reads a pipe, and exits with 0, 1 or 2', () => {
  const input = volrace.run(['show', BUG]).stdout;
  expect(volrace.run(['run', '-', '--expect', 'stuck'], { input })).toMatchObject({ status: 0, stderr: '' });
  expect(volrace.run(['run', '-', '--expect', 'healthy'], { input }).status).toBe(1);
  expect(volrace.run(['run', '-'], { input: input.slice(0, 100) })).toMatchObject({ status: 2, stdout: '' });
});

test('ends quietly when its reader has gone', async () => {
  const child = volrace.start(['run', BUG, '--all']);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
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
