import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/find-chromium.js';

// Give each run its own E2E_PORT and E2E_OUTPUT to have several at once.
const port = Number(process.env.E2E_PORT ?? 4179);
const output = process.env.E2E_OUTPUT ?? 'test-results';
const site = join(output, 'site');

export default defineConfig({
  testDir: 'e2e',
  outputDir: join(output, 'artifacts'),
  fullyParallel: true,
  workers: Math.min(availableParallelism(), 4),
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // Shorter than a test's limit, so that a click that waits for ever names its target.
    actionTimeout: 45_000,
    screenshot: 'only-on-failure',
    // A test's page lives for seconds. Animation and the optimising compiler would take a third of its processor time.
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-gpu', '--js-flags=--max-optimized-bytecode-size=0'],
    },
  },
  webServer: {
    command: [
      `vite build --logLevel warn --emptyOutDir --outDir "${site}"`,
      `vite preview --outDir "${site}" --host 127.0.0.1 --port ${port} --strictPort`,
    ].join(' && '),
    port,
    timeout: 180_000,
  },
});
