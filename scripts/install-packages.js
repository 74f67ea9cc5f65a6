// Installs the locked packages unless they are there already. It may import nothing from node_modules.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run.js';

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** @type {Record<string, { version: string, optional?: boolean }>} */
const locked = readJson('package-lock.json').packages;

const isInstalled = Object.entries(locked)
  .filter(([folder, { optional }]) => folder !== '' && !optional)
  .every(([folder, { version }]) => {
    const manifest = join(folder, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === version;
  });

// No dependency needs its install script, and ours would only build what the caller builds next.
// A global install from git hands its --global down, and so leaves the clone that it builds without packages.
const command = 'npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund';
if (!isInstalled && !run(command)) process.exit(1);
