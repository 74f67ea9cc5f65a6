import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { firstScreenBudget } from './first-screen.ts';

/** Builds a page that reaches one module, by a plain import or on demand. */
function buildWith(path: string, how: 'import' | 'import()', content = 'a') {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'volrace-budget-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), `console.log('${content}');`);
  const statement = how === 'import' ? `import './${path}';` : `import('./${path}');`;
  writeFileSync(join(root, 'index.html'), `<script type="module">${statement}</script>`);
  const plugins = [firstScreenBudget()];
  return build({ root, plugins, configFile: false, logLevel: 'silent', build: { write: false } });
}

test.each([
  ['src/import/read.js', 'log import'],
  ['src/course/lessons/index.js', 'the course'],
  ['src/search/find.js', 'the race finder'],
  ['node_modules/yaml/index.js', 'YAML'],
])('%s may load only on demand', async (path, part) => {
  await expect(buildWith(path, 'import')).rejects.toThrow(
    `holds ${part}, which must load on demand: ${path}`,
  );
  await expect(buildWith(path, 'import()')).resolves.toHaveProperty('output');
});

test('the first screen may not pass 300 kB, though the rest may', async () => {
  const incompressible = randomBytes(301_000).toString('base64');
  await expect(buildWith('src/ui/a.js', 'import', incompressible)).rejects.toThrow('the limit is 300.0 kB');
  await expect(buildWith('src/ui/a.js', 'import()', incompressible)).resolves.toHaveProperty('output');
});
