import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { DRIVER_NAME } from '../releases.ts';
import { serve } from './grpc.ts';
import protocol from './node-plugin.proto?raw';
import registration from './registration.proto?raw';

const STAGE_UNSTAGE_VOLUME = 1;

interface Call {
  readonly disk: string;
  readonly path: string;
}

/** The guest's side of each call. Each takes its time, and rejects if the step fails. */
export interface MountWork {
  info(): { readonly instance: string; readonly limit: number };
  /** Something else on the host keeps a mount of the disk. */
  hasExtraMount(disk: string): boolean;
  stage(disk: string, devicePath: string): Promise<void>;
  publish(disk: string): void;
  unpublish(disk: string): Promise<void>;
  unstage(disk: string): Promise<void>;
}

/** A CSI node plugin whose disks are empty tmpfs mounts. They are real mounts, because the kubelet looks for them. */
export class NodePlugin {
  readonly #root: string;
  readonly #work: MountWork;
  readonly #mounts = new Set<string>();
  /** By disk. */
  readonly #stagedAt = new Map<string, string>();
  #stops: (() => void)[] = [];

  constructor(kubeletRoot: string, work: MountWork) {
    this.#root = kubeletRoot;
    this.#work = work;
  }

  start(): void {
    if (this.#stops.length > 0) return;
    const endpoint = `${this.#root}/plugins/${DRIVER_NAME}/csi.sock`;
    const work = this.#work;
    this.#stops = [
      serve(endpoint, protocol, {
        'csi.v1.Node': {
          NodeGetInfo: () => work.info(),
          NodeGetCapabilities: () => ({ capabilities: [{ rpc: { type: STAGE_UNSTAGE_VOLUME } }] }),
          NodeStageVolume: async ({ disk, path, context }: Call & { context: { devicePath?: string } }) => {
            await work.stage(disk, context.devicePath ?? '');
            this.#mount(path, ['-t', 'tmpfs', disk]);
            this.#stagedAt.set(disk, path);
            this.matchExtraMounts();
          },
          NodePublishVolume: ({ disk, path, stagedAt }: Call & { stagedAt: string }) => {
            work.publish(disk);
            this.#mount(path, ['--bind', stagedAt]);
          },
          NodeUnpublishVolume: async ({ disk, path }: Call) => {
            await work.unpublish(disk);
            this.#unmount(path);
            rmSync(path, { recursive: true, force: true });
          },
          NodeUnstageVolume: async ({ disk, path }: Call) => {
            await work.unstage(disk);
            this.#unmount(path);
          },
        },
      }),
      serve(`${this.#root}/plugins_registry/${DRIVER_NAME}-reg.sock`, registration, {
        'pluginregistration.Registration': {
          GetInfo: () => ({ type: 'CSIPlugin', name: DRIVER_NAME, endpoint, versions: ['1.0.0'] }),
          NotifyRegistrationStatus() {},
        },
      }),
    ];
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }

  matchExtraMounts(): void {
    for (const [disk, path] of this.#stagedAt) {
      const extra = `${this.#root}-extra/${disk}`;
      if (this.#work.hasExtraMount(disk) && this.#mounts.has(path)) this.#mount(extra, ['--bind', path]);
      else this.#unmount(extra);
    }
  }

  /** The mounts go, and their folders stay, as they do on a disk. */
  powerOff(): void {
    for (const path of this.#mounts) this.#unmount(path);
  }

  #mount(path: string, source: readonly string[]): void {
    if (this.#mounts.has(path)) return;
    mkdirSync(path, { recursive: true });
    execFileSync('mount', [...source, path]);
    this.#mounts.add(path);
  }

  #unmount(path: string): void {
    if (this.#mounts.delete(path)) execFileSync('umount', [path]);
  }
}
