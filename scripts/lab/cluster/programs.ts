import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** On a tmpfs that only the sandbox sees. */
export const WORK = '/var/lib/lab';
export const KUBECONFIG = `${WORK}/kubeconfig`;

const PATIENCE_MS = 180_000;

export function logFile(output: string, name: string): string {
  return join(output, `${name}.log`);
}

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`The lab gave up waiting for ${what}`);
    await sleep(200);
  }
}

/** The real programs of one cluster. Each writes to `<name>.log` in the output folder. */
export class Programs {
  readonly #bin: string;
  readonly #output: string;
  readonly #running = new Map<string, ChildProcess>();

  constructor(bin: string, output: string) {
    this.#bin = bin;
    this.#output = output;
  }

  /** It does nothing if `name` is running. */
  start(name: string, program: string, flags: Readonly<Record<string, string | number | boolean>>): void {
    if (this.#running.has(name)) return;
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const child = this.#spawn(name, program, args);
    child.on('exit', () => {
      if (this.#running.get(name) === child)
        throw new Error(`${name} ended by itself. See ${logFile(this.#output, name)}`);
    });
  }

  /** Runs kubectl for as long as it takes, unless `name` is running. It says whether it did. */
  startKubectl(name: string, args: readonly string[], onEnd: () => void): boolean {
    if (this.#running.has(name)) return false;
    this.#spawn(name, 'kubectl', [`--kubeconfig=${KUBECONFIG}`, ...args]).on('exit', () => {
      this.#running.delete(name);
      onEnd();
    });
    return true;
  }

  kill(name: string): void {
    const child = this.#running.get(name);
    this.#running.delete(name);
    child?.kill('SIGKILL');
  }

  answerTo(args: readonly string[]): Promise<{ stdout: string; stderr: string; exitCode: number }> {
    const options = { env: { ...process.env, KUBECONFIG } };
    return new Promise((resolve) => {
      execFile(join(this.#bin, 'kubectl'), args, options, (error, stdout, stderr) =>
        resolve({ stdout, stderr, exitCode: Number(error?.code ?? 0) }),
      );
    });
  }

  /** kubectl's standard output. A failure, such as a missing object, is not an error here. */
  async kubectl(args: readonly string[]): Promise<string> {
    return (await this.answerTo(args)).stdout;
  }

  #spawn(name: string, program: string, args: readonly string[]): ChildProcess {
    const log = openSync(logFile(this.#output, name), 'a');
    const child = spawn(join(this.#bin, program), args, { stdio: ['ignore', log, log] });
    this.#running.set(name, child);
    return child;
  }
}
