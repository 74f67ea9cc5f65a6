import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Server, ServerCredentials, status, type handleUnaryCall } from '@grpc/grpc-js';
import { loadSync, type ServiceDefinition } from '@grpc/proto-loader';
import { WORK } from '../cluster/programs.ts';

type Methods = Readonly<Record<string, (request: never) => object | void | Promise<object | void>>>;

/** Serves the services of one protocol definition on a Unix socket, and gives the function that stops it. */
export function serve(
  socket: string,
  protocol: string,
  services: Readonly<Record<string, Methods>>,
): () => void {
  const file = `${WORK}/protocol.proto`;
  writeFileSync(file, protocol);
  const definitions = loadSync(file, { longs: Number, defaults: true });
  const server = new Server();
  for (const [service, methods] of Object.entries(services)) {
    const handlers = Object.entries(methods).map(
      ([name, method]): [string, handleUnaryCall<unknown, object>] => [
        name,
        ({ request }, answer) =>
          void Promise.resolve()
            .then(() => method(request as never))
            .then(
              (response) => answer(null, response ?? {}),
              ({ message, code = status.INTERNAL }: Error & { code?: status }) =>
                answer({ code, details: message }),
            ),
      ],
    );
    server.addService(definitions[service] as ServiceDefinition, Object.fromEntries(handlers));
  }
  mkdirSync(dirname(socket), { recursive: true });
  server.bindAsync(`unix://${socket}`, ServerCredentials.createInsecure(), (error) => {
    if (error) throw error;
  });
  return () => {
    server.forceShutdown();
    rmSync(socket, { force: true });
  };
}
