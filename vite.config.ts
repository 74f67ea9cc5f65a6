import { chmodSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { firstScreenBudget } from './scripts/build/first-screen.ts';
import { withoutLaterComponents } from './scripts/build/later-components.ts';
import { namedScreens } from './scripts/build/named-screens.ts';
import { securityPolicy } from './scripts/build/security-policy.ts';
import { singleFile } from './scripts/build/single-file.ts';
import { JSON_SCHEMA_FILE, scenarioJsonSchema } from './src/scenario/json-schema.ts';

const COMMAND_FILE = 'volrace.js';

const jsonSchema: Plugin = {
  name: 'json-schema',
  generateBundle() {
    const source = `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`;
    this.emitFile({ type: 'asset', fileName: JSON_SCHEMA_FILE, source });
  },
};

const site: ViteUserConfig = {
  // Relative, so that the build works under any path of a static host.
  base: './',
  plugins: [react(), jsonSchema, withoutLaterComponents(), firstScreenBudget(), securityPolicy('site')],
  // The budget takes the place of Vite's warning about large chunks.
  build: { outDir: 'dist/page', chunkSizeWarningLimit: Infinity, modulePreload: { polyfill: false } },
  test: {
    include: ['{src,scripts}/**/*.test.{ts,tsx}'],
    globalSetup: 'src/cli/build-command.test-support.ts',
    // Files share a process, and with it the machines' remembered transitions.
    isolate: false,
    maxWorkers: Math.min(availableParallelism(), 8),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
};

const file: ViteUserConfig = {
  publicDir: false,
  plugins: [react(), singleFile()],
  build: { outDir: 'dist', emptyOutDir: false },
};

/** With its libraries inside, so that the installed package has no dependencies. */
const commandLine: ViteUserConfig = {
  publicDir: false,
  plugins: [{ name: 'executable', writeBundle: ({ dir = '' }) => chmodSync(join(dir, COMMAND_FILE), 0o755) }],
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    // A third of a short command's time goes to parsing its code.
    minify: true,
    rolldownOptions: { output: { entryFileNames: COMMAND_FILE, chunkFileNames: '[name].js' } },
  },
};

export default defineConfig(({ isSsrBuild, mode }) => ({
  // Builds VOLRACE_PUBLIC_URL, the base address of shared links, into all three.
  envPrefix: 'VOLRACE_PUBLIC_',
  css: { postcss: { plugins: [namedScreens] } },
  ...(isSsrBuild ? commandLine : mode === 'file' ? file : site),
}));
