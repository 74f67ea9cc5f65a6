import { spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, inject, onTestFinished } from 'vitest';

/** Copies the built command into a folder of its own for one test file, and runs it there as a real process. */
export function builtCommand() {
  const folder = mkdtempSync(join(tmpdir(), 'volrace-'));
  const program = join(folder, 'cli', 'volrace.js');
  const env = { ...process.env, VOLRACE_PUBLIC_URL: '' };

  beforeAll(() => {
    cpSync(inject('commandFolder'), join(folder, 'cli'), { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  return {
    folder,
    run: (args: readonly string[], options: { input?: string; env?: Record<string, string> } = {}) => {
      const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...args], {
        cwd: folder,
        env: { ...env, ...options.env },
        input: options.input,
        encoding: 'utf8',
        maxBuffer: Infinity,
      });
      return { status, stdout, stderr };
    },
    start: (args: readonly string[]) => {
      const child = spawn(process.execPath, [program, ...args], { cwd: folder, env });
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}
