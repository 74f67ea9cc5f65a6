import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

const COMMAND_FILE = 'volrace.js';

const page: ViteUserConfig = {
  // Relative, so that the build works under any path of a static host.
  base: './',
  plugins: [react()],
  // 900 kB of script is about 300 kB once gzipped.
  build: { outDir: 'dist/page', chunkSizeWarningLimit: 900 },
  test: { include: ['src/**/*.test.{ts,tsx}'], testTimeout: 120_000, hookTimeout: 120_000 },
};

/** One file with its libraries inside, so that the installed package has no dependencies. */
const commandLine: ViteUserConfig = {
  publicDir: false,
  plugins: [{ name: 'executable', writeBundle: ({ dir = '' }) => chmodSync(join(dir, COMMAND_FILE), 0o755) }],
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: COMMAND_FILE } },
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  // Builds VOLRACE_PUBLIC_URL, the base address of shared links, into both.
  envPrefix: 'VOLRACE_PUBLIC_',
  ...(isSsrBuild ? commandLine : page),
}));
