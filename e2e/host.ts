import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { test as base } from './workbench.ts';

export const SITE = join(process.env.E2E_OUTPUT ?? 'test-results', 'site');

/** `host` starts a server of the test's own, and gives its origin. */
export const test = base.extend<{ host: (listener: RequestListener) => Promise<string> }>({
  host: async ({ page }, provide) => {
    const server = createServer();
    await provide(async (listener) => {
      await once(server.on('request', listener).listen(0, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${server.address().port}`;
    });
    await page.close();
    server.close().closeAllConnections();
  },
});
