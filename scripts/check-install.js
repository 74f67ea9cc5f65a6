// Installs the committed work outside the checkout, from a packed tarball and from a git URL, and runs it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const scratch = mkdtempSync(join(tmpdir(), 'volrace-install-'));

/**
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 */
function run(cwd, program, ...args) {
  console.error(`$ ${program} ${args.join(' ')}`);
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

/**
 * @param {string} name
 * @param {string} source What `npm install` is given.
 */
async function checkInstall(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', source);

  const packages = readdirSync(join(project, 'node_modules')).filter((folder) => !folder.startsWith('.'));
  assert.deepEqual(packages, ['volrace'], 'It has no dependencies');
  assert.ok(existsSync(join(project, 'node_modules/volrace/dist/volrace.html')), 'It has the single file');
  const volrace = join(project, 'node_modules/.bin/volrace');
  checkRun(project, volrace);
  await checkServing(project, volrace);
  console.log(`From the ${name}, volrace installs, runs a scenario and serves the page.`);
}

/**
 * @param {string} cwd
 * @param {string} volrace
 */
function checkRun(cwd, volrace) {
  assert.match(run(cwd, volrace, 'run', 'throttled-detach'), /^Verdict: stuck$/m);
}

/**
 * @param {string} cwd
 * @param {string} volrace
 */
async function checkServing(cwd, volrace) {
  const server = spawn(volrace, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const address = new URL(String(line));
    const html = await (await fetch(address)).text();
    const files = [...html.matchAll(/(?:src|href)="(\.\/.+?)"/g)].map(([, path = '']) => path);
    assert.ok(
      files.some((path) => path.endsWith('.js')),
      'The page has its script',
    );
    for (const path of files) assert.equal((await fetch(new URL(path, address))).status, 200, path);
  } finally {
    server.kill();
  }
}

try {
  const clone = join(scratch, 'clone');
  run('.', 'git', 'clone', '--quiet', '.', clone);
  const gitUrl = `git+${pathToFileURL(clone).href}`;
  await checkInstall('git URL', gitUrl);

  const prefix = join(scratch, 'global');
  run(scratch, 'npm', 'install', '--global', '--install-links', '--prefix', prefix, gitUrl);
  checkRun(scratch, join(prefix, 'bin/volrace'));
  console.log('From the git URL, volrace also installs globally.');

  run(clone, 'npm', 'pack', '--silent', '--pack-destination', scratch);
  const tarball = readdirSync(scratch).find((file) => file.endsWith('.tgz'));
  assert.ok(tarball, 'npm pack makes a tarball');
  await checkInstall('tarball', join(scratch, tarball));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
