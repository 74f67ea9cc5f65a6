import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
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

  const server = createServer(filesIn(page));
  const listen = (on: number) => once(server.listen(on, HOST), 'listening');
  try {
    await listen(port ?? DEFAULT_PORT);
  } catch (error) {
    const cause = hasCode(error, 'EADDRINUSE') ? 'is in use' : `cannot be opened (${String(error)})`;
    if (port !== undefined) throw new InputError(`Port ${port} ${cause}. Choose another with --port.`);
    warn(`Port ${DEFAULT_PORT} ${cause}, so a free one is used instead.`);
    await listen(0);
  }

  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('The server has no port');
  print(localAddress(bound.port));
  warn('Open that address in a browser. Press Ctrl+C to stop.');
}

/** Whatever goes wrong with a request ends that request alone. sirv itself catches nothing. */
function filesIn(folder: string): RequestListener {
  // Without `dev`, sirv lists the files once and fails on them after a rebuild.
  const send = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    // sirv misreads ranges, and throws on some. HTTP lets a server answer with the whole file instead.
    delete request.headers.range;
    // An embed in a sandboxed frame has no origin, and gets its scripts and font only with this. The files are the app's own.
    response.setHeader('Access-Control-Allow-Origin', '*');
    response.once('pipe', (file) => {
      file.on('error', () => response.destroy());
      // A client that leaves early would otherwise keep the file open for good.
      response.once('close', () => file.destroy());
    });
    try {
      send(request, response);
    } catch {
      response.destroy();
    }
  };
}
