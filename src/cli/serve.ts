import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { hasCode, InputError, print, warn } from './output.ts';

export const DEFAULT_PORT = 4710;
const HOST = '127.0.0.1';

export function localAddress(port: number): string {
  return `http://${HOST}:${port}/`;
}

export async function serve({ port }: { readonly port?: number }): Promise<void> {
  // The build puts the page beside the folder of this program.
  const page = join(dirname(fileURLToPath(import.meta.url)), '..', 'page');
  if (!existsSync(join(page, 'index.html'))) throw new InputError('The app is not built. Run: npm run build');

  // Without `dev`, sirv lists the files once and fails on them after a rebuild.
  const server = createServer(sirv(page, { dev: true, etag: true }));
  try {
    await listen(server, port ?? DEFAULT_PORT);
  } catch (error) {
    const cause = hasCode(error, 'EADDRINUSE') ? 'is in use' : `cannot be opened (${String(error)})`;
    if (port !== undefined) throw new InputError(`Port ${port} ${cause}. Choose another with --port.`);
    warn(`Port ${DEFAULT_PORT} ${cause}, so a free one is used instead.`);
    await listen(server, 0);
  }

  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('The server has no port');
  print(localAddress(bound.port));
  warn('Open that address in a browser. Press Ctrl+C to stop.');
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, HOST), 'listening');
}
