// What only the built command in a process of its own can show. The rest is in execute.test.ts.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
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
  beforeAll(() => {
    mkdirSync(join(volrace.folder, 'page'));
    writeFileSync(join(volrace.folder, 'page', 'index.html'), '<title>Volrace</title>');
    writeFileSync(join(volrace.folder, 'page', 'large.js'), Buffer.alloc(20_000_000));
  });

  async function startServer(): Promise<URL> {
    const [firstOutput] = await once(volrace.start(['--port', '0']).stdout, 'data');
    return new URL(String(firstOutput));
  }

  test('answers each malformed request, and outlives a client that leaves early', async () => {
    const address = await startServer();
    const send = (line: string, header = 'Accept: */*') => {
      const socket = connect(Number(address.port), address.hostname);
      socket.write(`${line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n${header}\r\n\r\n`);
      return socket;
    };
    for (const range of ['bytes=5-2', 'bytes=-', 'bytes=0-1,3-2', `bytes=0-${'9'.repeat(30)}`, 'lines=x'])
      expect(await text(send('GET /', `Range: ${range}`))).toMatch(
        /^HTTP\/1\.1 200 [^]*<title>Volrace<\/title>$/,
      );
    for (const line of [
      'GET /%',
      'GET /%00',
      'GET /index.html/x',
      `GET /${'a'.repeat(9000)}`,
      'GET ?',
      'NO SUCH',
    ])
      expect(await text(send(line))).toMatch(/^HTTP\/1\.1 40[04] /);
    const leaver = send('GET /large.js');
    await once(leaver, 'data');
    leaver.resetAndDestroy();
    expect((await fetch(address)).status).toBe(200);
  });

  test('lets any page embed it, even in a sandbox', async () => {
    const { headers } = await fetch(await startServer());
    expect(headers.get('access-control-allow-origin')).toBe('*');
    expect(headers.get('x-frame-options') ?? headers.get('content-security-policy')).toBeNull();
  });

  test('serves the page beside it, and refuses a port that is in use', async () => {
    const address = await startServer();

    expect(address.hostname).toBe('127.0.0.1');
    expect(await (await fetch(address)).text()).toBe('<title>Volrace</title>');
    expect((await fetch(`${address.href}..%2Fpackage.json`)).status).toBe(404);
    expect(volrace.run(['serve', '--port', address.port])).toMatchObject({
      status: 2,
      stderr: `volrace: Port ${address.port} is in use. Choose another with --port.\n`,
    });
  });
});
