import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

/** Builds the command once for all test files, since Vite allows a project one build at a time. */
export function setup({ vitest, provide }: TestProject) {
  if (!vitest.state.getPaths().some((path) => path.includes('/src/cli/'))) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'volrace-build-'));
  const build = ['build', '--ssr', 'src/cli/main.ts', '--logLevel', 'error', '--outDir', folder];
  execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', ...build], {
    env: { ...process.env, VOLRACE_PUBLIC_URL: '' },
  });
  provide('commandFolder', folder);
  return () => rmSync(folder, { recursive: true });
}
