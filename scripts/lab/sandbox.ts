import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { InputError } from '../../src/cli/output.ts';

const UNSHARE = ['--map-root-user', '--net', '--mount', '--pid', '--fork', '--kill-child', '--mount-proc'];
const SYSTEM_PATH = '/usr/sbin:/usr/bin:/sbin:/bin';

/** Why the lab may not start for this user, or null if it may. */
export function objectionToHost(platform: string, uid: number | undefined): string | null {
  if (platform !== 'linux') return 'The lab needs Linux, for its namespaces.';
  return uid === 0
    ? 'The lab does not run as root: a kubelet that is really root changes the sysctls and cgroups of the host.'
    : null;
}

export interface Confinement {
  readonly pid: number;
  /** `/proc/self/uid_map`. */
  readonly uidMap: string;
  /** `/proc/net/dev`. */
  readonly devices: string;
}

/** Why a process is not confined well enough to start Kubernetes, or null if it is. */
export function objectionToConfinement({ pid, uidMap, devices }: Confinement): string | null {
  const [inside, outside, count, ...more] = uidMap.trim().split(/\s+/);
  if (inside !== '0' || outside === '0' || count !== '1' || more.length > 0)
    return 'it is not in a user namespace of an unprivileged user';
  if (pid !== 1) return 'it is not in a process namespace of its own';
  // A kernel with tunnel modules puts their dummy devices in every namespace. They are down, and lead nowhere.
  const others = [...devices.matchAll(/^\s*(\S+):/gm)].filter(
    ([, name = '']) => !/^(lo|(sit|tunl|gre|gretap|erspan|ip6tnl|ip6gre|ip_vti|ip6_vti)0)$/.test(name),
  );
  return others.length > 0 ? 'it has a network besides loopback' : null;
}

export function checkHost(): void {
  const objection = objectionToHost(process.platform, process.geteuid?.());
  if (objection) throw new InputError(objection);
  try {
    execFileSync('unshare', [...UNSHARE, 'ip', 'link', 'set', 'lo', 'up'], {
      env: { PATH: SYSTEM_PATH },
      stdio: 'ignore',
    });
  } catch {
    throw new InputError('The lab needs unshare and ip, and a kernel that lets users make namespaces.');
  }
}

/** Runs this program again in namespaces of its own, with none of the user's environment and so no kubeconfig. */
export async function runConfined(program: string, args: readonly string[]): Promise<boolean> {
  const child = spawn('unshare', [...UNSHARE, process.execPath, program, ...args], {
    env: { PATH: SYSTEM_PATH, HOME: '/run', TZ: 'UTC' },
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const [code] = (await once(child, 'exit')) as [number | null];
  return code === 0;
}

/** The first thing that the confined program does. When it ends, as process 1, the kernel ends all that it started. */
export function enterSandbox(): void {
  const objection = objectionToConfinement({
    pid: process.pid,
    uidMap: readFileSync('/proc/self/uid_map', 'utf8'),
    devices: readFileSync('/proc/net/dev', 'utf8'),
  });
  if (objection) throw new InputError(`The lab refuses to start Kubernetes: ${objection}.`);
  // The pipe closes however the lab ends, even if it is killed.
  process.stdin.on('close', () => process.exit(1)).resume();
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  for (const folder of ['/var/lib', '/var/log', '/run'])
    execFileSync('mount', ['-t', 'tmpfs', 'lab', folder]);
}
