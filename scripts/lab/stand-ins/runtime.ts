import { randomUUID } from 'node:crypto';
import { status as codes } from '@grpc/grpc-js';
import { WORK } from '../cluster/programs.ts';
import { serve } from './grpc.ts';
import protocol from './runtime.proto?raw';

const SANDBOX = { ready: 0, notReady: 1 };
const CONTAINER = { created: 0, running: 1, exited: 2 };
const POD_UID_LABEL = 'io.kubernetes.pod.uid';

type Labels = Readonly<Record<string, string>>;
interface Item {
  readonly id: string;
  readonly labels: Labels;
  readonly sandbox?: string;
  state: number;
  startedAt?: number;
  finishedAt?: number;
}
interface Id {
  readonly id: string;
}
interface Query {
  readonly filter: (Id & { sandbox?: string; state: { state: number } | null; labels: Labels }) | null;
}

/** Each resolves when the containers of the pod with that UID have started, or stopped. */
export interface ContainerWork {
  start(uid: string): Promise<unknown>;
  stop(uid: string, withinMs: number): Promise<unknown>;
}

const nowNs = () => Date.now() * 1e6;

function matching(items: ReadonlyMap<string, Item>, { filter }: Query) {
  const fits = ({ id, sandbox, state, labels }: Item) =>
    !filter ||
    ((!filter.id || filter.id === id) &&
      (!filter.sandbox || filter.sandbox === sandbox) &&
      (!filter.state || filter.state.state === state) &&
      Object.entries(filter.labels).every(([key, value]) => labels[key] === value));
  return { items: [...items.values()].filter(fits) };
}

function find(items: ReadonlyMap<string, Item>, id: string): Item {
  const item = items.get(id);
  if (!item) throw Object.assign(new Error(`${id} not found`), { code: codes.NOT_FOUND });
  return item;
}

function add(items: Map<string, Item>, fields: Omit<Item, 'id'> & Record<string, unknown>): Id {
  const id = randomUUID().replaceAll('-', '');
  items.set(id, Object.assign({ id, createdAt: nowNs() }, fields));
  return { id };
}

function exit(container: Item): void {
  if (container.state !== CONTAINER.exited)
    Object.assign(container, { state: CONTAINER.exited, finishedAt: nowNs() });
}

/** A container runtime that runs nothing, and keeps its sandboxes and containers in memory. `powerOff` stops them all. */
export function serveRuntime(socket: string, work: ContainerWork): { powerOff(): void } {
  const sandboxes = new Map<string, Item>();
  const containers = new Map<string, Item>();
  const stops = new Map<string, Promise<unknown>>();
  const stopSandbox = (sandbox: Item) => {
    sandbox.state = SANDBOX.notReady;
    for (const container of containers.values()) if (container.sandbox === sandbox.id) exit(container);
  };
  const usage = () => [
    { timestamp: nowNs(), mount: { path: WORK }, bytes: { value: 1 }, inodes: { value: 1 } },
  ];

  serve(socket, protocol, {
    'runtime.v1.RuntimeService': {
      Version: () => ({ version: '0.1.0', name: 'stand-in', release: '1.0.0', api: 'v1' }),
      Status: () => ({
        status: { conditions: ['RuntimeReady', 'NetworkReady'].map((type) => ({ type, status: true })) },
      }),
      UpdateRuntimeConfig() {},
      ListContainerStats() {},
      ReopenContainerLog() {},
      RunPodSandbox: ({ config }: { config: { labels: Labels; linux: { security: object } } }) =>
        add(sandboxes, {
          ...config,
          state: SANDBOX.ready,
          network: { ip: '10.0.0.2' },
          linux: { namespaces: config.linux.security },
        }),
      StopPodSandbox: ({ id }: Id) => stopSandbox(find(sandboxes, id)),
      RemovePodSandbox: ({ id }: Id) => void sandboxes.delete(id),
      PodSandboxStatus: ({ id }: Id) => ({ status: find(sandboxes, id) }),
      ListPodSandbox: (query: Query) => matching(sandboxes, query),
      CreateContainer: ({ sandbox, config }: { sandbox: string; config: { labels: Labels } }) =>
        add(containers, { ...config, sandbox, state: CONTAINER.created, imageRef: 'app' }),
      async StartContainer({ id }: Id) {
        const container = find(containers, id);
        await work.start(container.labels[POD_UID_LABEL] ?? '');
        if (container.state === CONTAINER.created)
          Object.assign(container, { state: CONTAINER.running, startedAt: nowNs() });
      },
      async StopContainer({ id, timeout }: Id & { timeout: number }) {
        const container = find(containers, id);
        if (container.state === CONTAINER.running) {
          // A second call may shorten the wait, and does not begin it again.
          const stop = work.stop(container.labels[POD_UID_LABEL] ?? '', timeout * 1000);
          stops.set(id, Promise.race([stop, stops.get(id) ?? stop]));
          await stops.get(id);
        }
        exit(container);
      },
      RemoveContainer: ({ id }: Id) => void containers.delete(id),
      ContainerStatus: ({ id }: Id) => ({ status: find(containers, id) }),
      ListContainers: (query: Query) => matching(containers, query),
    },
    'runtime.v1.ImageService': {
      ListImages() {},
      ImageStatus: () => ({ image: { id: 'app', size: 1 } }),
      ImageFsInfo: () => ({ images: usage(), containers: usage() }),
    },
  });
  return { powerOff: () => sandboxes.forEach(stopSandbox) };
}
