// Regenerates the README's picture and animation: node scripts/screenshots.mjs
// With --all FOLDER it saves every library scenario and healthy twin there instead, to look them over.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { createServer } from 'vite';
import { film } from './film.js';
import { findChromium } from './find-chromium.js';

/** Smaller than the picture, so that its text can be read at a README's width. */
const FILM_SIZE = { width: 1200, height: 760 };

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
  else {
    await save(page, 'docs/images/workbench.png');
    await saveDrag(page, 'docs/images/drag.gif');
  }
} finally {
  await browser.close();
  await server.close();
}

/**
 * The drag that the first screen invites, and then a look at how the run now ends.
 * @param {import('@playwright/test').Page} page
 * @param {string} path
 */
async function saveDrag(page, path) {
  await page.setViewportSize(FILM_SIZE);
  await page.reload();
  const dot = await pointOn(page.locator('.dot-halo'));
  const ring = await pointOn(page.locator('.plot .target'));
  const camera = film(page, { x: dot.x - 90, y: dot.y - 230 });
  await camera.hold(2200);
  await camera.glide(dot, 7);
  await camera.button('down');
  await camera.hold(400);
  await camera.glide(ring, 22);
  await camera.button('up');
  await page.getByRole('status', { name: 'Verdict' }).getByText('Healthy', { exact: true }).waitFor();
  await camera.hold(1200);
  await camera.glide(await pointOn(page.locator('.axis-row > :last-child'), 0.95), 8);
  await camera.button('down');
  await camera.hold(200);
  await camera.button('up');
  await camera.hold(3000);
  await camera.save(path);
  console.log(path);
}

/**
 * @param {import('@playwright/test').Locator} mark
 * @param {number} share of its width
 */
async function pointOn(mark, share = 0.5) {
  const box = await mark.boundingBox();
  if (!box) throw new Error('The first screen lacks a mark that the animation points at');
  return { x: box.x + share * box.width, y: box.y + box.height / 2 };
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
