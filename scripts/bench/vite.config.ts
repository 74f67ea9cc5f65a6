import { defineConfig } from 'vite';

/** One file, built like the command, since the finder's threads run the file that started them. */
export default defineConfig({
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  ssr: { noExternal: true, external: ['@playwright/test'] },
  build: {
    ssr: 'scripts/bench/main.ts',
    outDir: 'node_modules/.cache/bench',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'bench.mjs', codeSplitting: false } },
  },
});
