// Uses the built page in Firefox, and checks that each library link gives the trace that it gives in Node.
// FIREFOX names the browser if it is not Debian's firefox-esr. Screenshots go to test-results/firefox.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import { build, runnerImport } from 'vite';

/** @typedef {import('puppeteer-core').Page} Page */

const FIREFOX = process.env.FIREFOX ?? '/usr/bin/firefox-esr';
const PORT = Number(process.env.E2E_PORT ?? 4179);
const OUTPUT = 'test-results/firefox';
const VERDICT = '[aria-label="Verdict"]';

if (!existsSync(FIREFOX)) {
  console.error(`There is no ${FIREFOX}. Install firefox-esr, or set FIREFOX to the browser's path.`);
  process.exit(1);
}

// First, since loading the sources sets NODE_ENV to development.
const site = join(OUTPUT, 'site');
await build({ logLevel: 'warn', build: { outDir: site, emptyOutDir: true } });

/** @type {typeof import('../src/judge/analyse.ts')} */
const { analyseScenario } = await source('judge/analyse.ts');
/** @type {typeof import('../src/library/index.ts')} */
const { LIBRARY } = await source('library/index.ts');
/** @type {typeof import('../src/scenario/link.ts')} */
const { encodeLink } = await source('scenario/link.ts');
/** @type {typeof import('../src/ui/timeline/lanes/fleet.test-support.ts')} */
const { fleet } = await source('ui/timeline/lanes/fleet.test-support.ts');

const server = createServer(sirv(site)).listen(PORT, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${PORT}/`;

const browser = await launch({ browser: 'firefox', executablePath: FIREFOX });
try {
  const page = await browser.newPage();
  /** @type {string[]} */
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.setDefaultTimeout(90_000);
  await page.setViewport({ width: 1280, height: 720 });

  await checkDragging(page);
  await checkFinder(page);
  await checkLongDrag(page);
  await checkTraces(page);
  assert.deepEqual(complaints, [], 'The page reports no error');
  console.log(`All is well in ${await browser.version()}.`);
} finally {
  await browser.close();
  server.close();
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
async function source(path) {
  return (await runnerImport(`./src/${path}`, { logLevel: 'warn' })).module;
}

/** @param {Page} page */
async function checkDragging(page) {
  await page.goto(origin);
  await waitForText(page, VERDICT, 'Stuck');
  const [from, to] = [await centreOf(page, '.dot-halo'), await centreOf(page, '.plot .target')];
  await save(page, 'first-screen');

  await page.mouse.click(from.x, from.y);
  await waitForText(page, '.race-strip [data-verdict="stuck"]', 'stuck');
  await save(page, 'race-windows');

  await page.mouse.down();
  await page.mouse.move(to.x, from.y, { steps: 8 });
  await page.mouse.up();
  await waitForText(page, VERDICT, 'Healthy');
  await page.waitForSelector('.lanes[aria-busy="false"]');
  await save(page, 'dragged');
  console.log('An event shows its race windows, and a drag mends the run.');
}

/** @param {Page} page */
async function checkFinder(page) {
  await page.locator('[aria-label="More tools"]').click();
  await press(page, 'Find races');
  await press(page, 'Search');
  await waitForText(page, '[role="dialog"] [role="status"]', 'Found');
  await page.waitForSelector('[role="dialog"] article');
  await save(page, 'finder');
  await page.keyboard.press('Escape');
  console.log('The finder finds a race.');
}

/** @param {Page} page */
async function checkLongDrag(page) {
  await openLink(page, fleet(60, 10));
  await page.waitForSelector('[data-event-id="user/delete-pod/old-2#1"]');
  await page.waitForSelector('.lanes[aria-busy="false"]');
  const { x, y } = await centreOf(page, '[data-event-id="user/delete-pod/old-2#1"]');
  // The page's own slices of work never come round, so any run that is shown is the worker's.
  const channel = await page.evaluateHandle(() => {
    const real = MessageChannel;
    window.MessageChannel = class extends real {
      /** @override */
      port2 = new real().port2;
    };
    return real;
  });
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 120, y, { steps: 4 });
  await waitForText(page, VERDICT, '“delete old-2” is moved');
  await channel.evaluate((real) => void (window.MessageChannel = real));
  await page.mouse.up();
  await page.waitForSelector('.panel-lagging, .long-run', { hidden: true });
  console.log('A worker makes the runs of a long drag.');
}

/**
 * @param {Page} page
 * @param {import('../src/scenario/types.ts').Scenario} scenario
 */
function openLink(page, scenario) {
  const link = encodeLink({ scenario, playheadMs: null, selection: null, verdict: null }, origin);
  return page.evaluate((address) => location.assign(address), link);
}

/** @param {Page} page */
async function checkTraces(page) {
  await page.keyboard.press('t');
  let total = 0;
  for (const { name, scenario } of LIBRARY) {
    const { events, summary } = analyseScenario(scenario);
    await openLink(page, scenario);
    await waitForText(page, VERDICT, summary);
    // Each scenario opens with the plumbing and the repeats left out.
    await page.waitForSelector('.table-tools input:not(:checked)');
    for (const option of await page.$$('.table-tools input')) await option.click();
    assert.deepEqual(
      await readTable(page),
      events.map(({ atMs, id, label }) => `${atMs} ${id} ${label}`),
      `${name} gives the trace that it gives in Node`,
    );
    total += events.length;
  }
  console.log(`${LIBRARY.length} links give the same ${total} events as in Node.`);
}

/** @param {Page} page */
function readTable(page) {
  return page.evaluate(async () => {
    const lines = [];
    for (;;) {
      for (const row of document.querySelectorAll('[data-row]')) {
        const label = row.querySelector('th button')?.textContent;
        lines.push(`${row.getAttribute('data-at-ms')} ${row.getAttribute('data-row')} ${label}`);
      }
      const next = document.querySelector('[aria-label="Next page"][aria-disabled="false"]');
      if (!(next instanceof HTMLElement)) return lines;
      next.click();
      await new Promise((drawn) => setTimeout(drawn));
    }
  });
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
function waitForText(page, selector, text) {
  const holds = (/** @type {string} */ where, /** @type {string} */ what) =>
    document.querySelector(where)?.textContent.includes(what);
  return page.waitForFunction(holds, {}, selector, text);
}

/**
 * @param {Page} page
 * @param {string} label
 */
function press(page, label) {
  return page
    .locator(`::-p-xpath(//*[self::button or @role="menuitem"][normalize-space()="${label}"])`)
    .click();
}

/**
 * @param {Page} page
 * @param {string} selector
 */
async function centreOf(page, selector) {
  const box = await (await page.waitForSelector(selector))?.boundingBox();
  assert.ok(box, `${selector} is drawn`);
  return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

/**
 * @param {Page} page
 * @param {string} name
 */
function save(page, name) {
  return page.screenshot({ path: `${OUTPUT}/${name}.png` });
}
