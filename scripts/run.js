import { spawnSync } from 'node:child_process';

/**
 * Runs a fixed command line with its output shown, and says whether it succeeded.
 * @param {string} commandLine
 */
export function run(commandLine) {
  console.error(`$ ${commandLine}`);
  // Through a shell, because npm and npx are batch files on Windows.
  return spawnSync(commandLine, { shell: true, stdio: 'inherit' }).status === 0;
}
