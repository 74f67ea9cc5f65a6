// Draws the pictures in docs/images again: node scripts/screenshots.mjs
// With --all FOLDER it saves every library scenario and healthy twin there instead, to look them over.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { createServer } from 'vite';
import { film } from './film.js';
import { findChromium } from './find-chromium.js';

/** Smaller than the picture, so that its text can be read at a README's width. */
const FILM_SIZE = { width: 1200, height: 760 };
const MANUAL_SIZE = { width: 1280, height: 800 };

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
  const baseURL = server.resolvedUrls?.local[0] ?? '';
  /** @type {import('@playwright/test').BrowserContextOptions} */
  const look = { colorScheme: options.dark ? 'dark' : 'light', reducedMotion: 'reduce' };
  const page = await browser.newPage({ ...look, viewport: { width, height } });
  await page.goto(baseURL);
  await page.locator('[data-event-id]').first().waitFor();
  if (options.all) await saveLibrary(page, options.all);
  else {
    await save(page, 'docs/images/workbench.png');
    await saveDrag(page, 'docs/images/drag.gif');
    for (const [name, show] of Object.entries({
      diagnose: showDiagnosis,
      plan: showOdds,
      teach: showDebrief,
    })) {
      const fresh = await browser.newPage({ ...look, viewport: MANUAL_SIZE, baseURL });
      const subject = await show(fresh);
      await fresh.mouse.move(0, 0);
      await subject.screenshot({ path: `docs/images/${name}.png` });
      console.log(`docs/images/${name}.png`);
    }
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

/** @param {import('@playwright/test').Page} page */
async function showDiagnosis(page) {
  await page.goto('./');
  await page.getByRole('button', { name: 'Import logs' }).click();
  const view = page.getByRole('dialog', { name: 'Import logs' });
  const chooser = page.waitForEvent('filechooser');
  await view.getByRole('button', { name: 'Choose files' }).click();
  await (await chooser).setFiles('src/import/samples/annotated-timeline.log');
  await view.getByRole('group', { name: 'The observed run' }).waitFor();
  return view;
}

/**
 * The odds of the scenario that the manual gives.
 * @param {import('@playwright/test').Page} page
 */
async function showOdds(page) {
  const yaml = readFileSync('docs/examples/drain.yaml', 'utf8');
  const { readScenarioText } = await server.ssrLoadModule('/src/scenario/file.ts');
  const { encodeLink } = await server.ssrLoadModule('/src/scenario/link.ts');
  await page.goto(
    encodeLink({ scenario: readScenarioText(yaml), playheadMs: null, selection: null, verdict: null }, './'),
  );
  await page.getByRole('button', { name: 'More tools' }).click();
  await page.getByRole('menuitem', { name: 'How often?' }).click();
  const view = page.getByRole('dialog', { name: 'How often?' });
  await view.getByRole('button', { name: 'Run', exact: true }).click();
  await view.getByText(/^1,000 runs of this scenario/).waitFor({ timeout: 120_000 });
  return view;
}

/**
 * A drill in which the taint went on while the node still ran.
 * @param {import('@playwright/test').Page} page
 */
async function showDebrief(page) {
  await page.goto('./#drill/quiet-node-2/1');
  const prompt = page.getByRole('textbox', { name: /^Command/ });
  await prompt.fill('kubectl get nodes');
  await prompt.press('Enter');
  const row = page.locator('.terminal-stdout', { hasText: 'NotReady' });
  const [node] = (await row.innerText()).split(' ');
  await prompt.fill(`kubectl taint node ${node} node.kubernetes.io/out-of-service=nodeshutdown:NoExecute`);
  await prompt.press('Enter');
  await page.getByLabel('What keeps the volume').selectOption({ label: 'Its node’s machine is off' });
  await page.getByRole('button', { name: /^Finish/ }).click();
  await page.getByRole('region', { name: 'Debrief' }).waitFor();
  await page.locator('[data-event-id]').first().waitFor();
  return page;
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
