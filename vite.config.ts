import react from '@vitejs/plugin-react';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

const page: ViteUserConfig = {
  // Relative, so that the build works under any path of a static host.
  base: './',
  envPrefix: 'VOLRACE_PUBLIC_',
  plugins: [react()],
  build: { outDir: 'dist/page' },
  test: { include: ['src/**/*.test.{ts,tsx}'], testTimeout: 120_000, hookTimeout: 120_000 },
};

/** One file with its libraries inside, so that the installed package has no dependencies. */
const commandLine: ViteUserConfig = {
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'volrace.js' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? commandLine : page));
