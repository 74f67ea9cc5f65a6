import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

// One file outside the checkout, which each sandbox starts again, and which later edits to the source leave alone.
const outDir = mkdtempSync(join(tmpdir(), 'volrace-lab-'));
process.on('exit', () => rmSync(outDir, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    console.error('Stopped. A scenario that had not finished has its logs so far, and no recording.');
    process.exit(130);
  });
}

await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: { noExternal: true },
  build: {
    ssr: 'scripts/lab/main.ts',
    outDir,
    emptyOutDir: false,
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'lab.mjs', codeSplitting: false } },
  },
});
await import(pathToFileURL(join(outDir, 'lab.mjs')).href);
