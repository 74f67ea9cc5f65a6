import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** The last release, beside which speed is measured. */
export const RELEASE = 'f052921';

/** Gives the folder of its build, which is made from git the first time. */
export function releaseBuild(): string {
  const folder = `node_modules/.cache/release-${RELEASE}`;
  const build = join(folder, 'dist');
  if (existsSync(join(build, 'cli'))) return build;
  mkdirSync(folder, { recursive: true });
  execSync(`git archive ${RELEASE} | tar -x -C ${folder}`);
  // Installing it also builds it.
  execSync('npm ci --no-audit --no-fund', { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  return build;
}
