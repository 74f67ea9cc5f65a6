// Regenerates the README's picture: node scripts/screenshots.mjs
// With --all FOLDER it saves every library scenario and healthy twin there instead, to look them over.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { createServer } from 'vite';
import { findChromium } from './find-chromium.js';

const { values: options } = parseArgs({
  options: {
    all: { type: 'string' },
    size: { type: 'string', default: '1440x900' },
    dark: { type: 'boolean', default: false },
  },
});
const [width = 0, height = 0] = options.size.split('x').map(Number);

const server = await createServer({ logLevel: 'warn', server: { host: '127.0.0.1', port: 0, watch: null } });
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  await server.listen();
  const page = await browser.newPage({
    viewport: { width, height },
    colorScheme: options.dark ? 'dark' : 'light',
    reducedMotion: 'reduce',
  });
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  await page.locator('[data-event-id]').first().waitFor();
  if (options.all) await saveLibrary(page, options.all);
  else await saveReadmePicture(page);
} finally {
  await browser.close();
  await server.close();
}

/** @param {import('@playwright/test').Page} page */
async function saveReadmePicture(page) {
  await page.locator('[data-event-id^="user/create-pod"]').click();
  await page.locator('.race-strip[data-done="true"]').waitFor({ timeout: 120_000 });
  await save(page, 'docs/images/workbench.png');
}

/**
 * @param {import('@playwright/test').Page} page
 * @param {string} folder
 */
async function saveLibrary(page, folder) {
  const { LIBRARY } = await server.ssrLoadModule('/src/library/index.ts');
  for (const { name, title, bug } of LIBRARY) {
    await page.getByRole('button', { name: /^Scenario/ }).click();
    await page.getByRole('article', { name: title, exact: true }).getByRole('button').first().click();
    await save(page, join(folder, `${name}.png`));
    if (!bug) continue;
    await page.getByRole('button', { name: 'More about this run' }).click();
    await page.getByRole('menuitem', { name: 'Show the healthy twin' }).click();
    await save(page, join(folder, `${name}-twin.png`));
  }
}

/**
 * @param {import('@playwright/test').Page} page
 * @param {string} path
 */
async function save(page, path) {
  await page.getByRole('heading', { name: 'Volrace' }).click();
  await page.screenshot({ path });
  console.log(path);
}
