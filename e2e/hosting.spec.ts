import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { expect, type Response } from '@playwright/test';
import sirv from 'sirv';
import { stringify } from 'yaml';
import { scenarioJsonSchema } from '../src/scenario/json-schema.ts';
import { writeScenario } from '../src/scenario/write.ts';
import { saved } from './downloads.ts';
import { SITE, test } from './host.ts';
import { entryNamed, type WorkbenchPage } from './workbench.ts';

const SUB_PATH = '/team/tools/volrace';
const { scenario, analysis } = entryNamed('throttled-detach');

/** Uses what a host can break: code that loads on demand, workers, fonts and downloads. */
async function tour(bench: WorkbenchPage): Promise<void> {
  const { page } = bench;
  await bench.press('Open');
  const buffer = Buffer.from(stringify(writeScenario(scenario)));
  await page
    .getByRole('dialog')
    .locator('[type=file]')
    .setInputFiles({ name: 'a.yaml', mimeType: 'text/yaml', buffer });
  await expect(bench.verdict).toContainText(analysis.summary);

  await bench.press('Which versions');
  await expect(await bench.versionRanges()).toContainText(['Affected in 1.9', 'Fixed in 1.10']);
  await bench.openTab('Machines');
  await expect(bench.panel.locator('svg text').first()).toBeVisible();

  await bench.press('Find races');
  await page.getByLabel('Runs', { exact: true }).selectOption('500');
  await bench.button('Search').click();
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('in 500 runs');
  await page.keyboard.press('Escape');

  await bench.button('Import logs').click();
  await bench.button('Try it on simulated logs').click();
  await expect(page.getByRole('status', { name: 'Diagnosis' })).toContainText(
    /[1-9]\d* of \d+ lines understood/,
  );
  await page.keyboard.press('Escape');

  await bench.button('Build').click();
  await page.getByRole('tab', { name: 'YAML' }).click();
  await expect(page.locator('.cm-content')).toContainText('openshift-3.9');

  await bench.press('Export');
  expect((await saved(bench, 'Save SVG')).text).toContain('data:font/woff2;base64,');
  expect((await saved(bench, 'Save PNG')).bytes.length).toBeGreaterThan(50_000);
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Learn' }).click();
  await expect(page).toHaveTitle(/^Course/);
  await page.goBack();
  await expect(bench.verdict).toContainText(analysis.summary);
}

test('the site works under a sub-path, starts small, and asks for nothing outside it', async ({
  page,
  bench,
  context,
  host,
}) => {
  const files = sirv(SITE);
  const origin = await host((request, response) => {
    request.url = request.url.startsWith(`${SUB_PATH}/`) ? request.url.slice(SUB_PATH.length) : '/nowhere';
    files(request, response);
  });
  const home = `${origin}${SUB_PATH}/`;
  const requests: string[] = [];
  const scripts: Response[] = [];
  context.on('request', (request) => requests.push(request.url()));
  context.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));

  await page.goto(home, { waitUntil: 'networkidle' });
  await expect(bench.plot).toBeVisible();
  const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(300_000);

  await tour(bench);
  expect(requests.filter((url) => !url.startsWith(home) && !url.startsWith(`blob:${origin}/`))).toEqual([]);
  expect(await (await page.request.get(`${home}scenario.schema.json`)).json()).toEqual(scenarioJsonSchema());
});

test('the policy refuses eval, inline script and any request to another origin', async ({
  page,
  bench,
  host,
  complaints,
}) => {
  const reached: string[] = [];
  const elsewhere = await host((request, response) => response.end(void reached.push(request.url)));
  await page.goto('./');
  await expect(bench.plot).toBeVisible();

  await page.evaluate((address) => {
    const refused: string[] = Object.assign(window, { refused: [] }).refused;
    document.addEventListener('securitypolicyviolation', (event) =>
      refused.push(`${event.effectiveDirective} ${event.blockedURI.replace(address, '')}`),
    );
    const add = (tag: string, fields: object) =>
      document.head.append(Object.assign(document.createElement(tag), fields));
    fetch(`${address}/data`).catch(() => undefined);
    add('img', { src: `${address}/image` });
    add('script', { src: `${address}/script` });
    add('link', { rel: 'stylesheet', href: `${address}/style` });
    add('script', { text: 'document.title = "ran"' });
    // oxlint-disable-next-line typescript/no-implied-eval -- It is what the policy must refuse.
    setTimeout('document.title = "ran"');
  }, elsewhere);

  await expect
    .poll(() => page.evaluate(() => window.refused.toSorted()))
    .toEqual([
      'connect-src /data',
      'img-src /image',
      'script-src eval',
      'script-src-elem /script',
      'script-src-elem inline',
      'style-src-elem /style',
    ]);
  expect(reached).toEqual([]);
  expect(await page.title()).not.toBe('ran');
  expect(complaints.splice(0).filter((text) => !/Content Security Policy/.test(text))).toEqual([]);
});

test('the single file works from file://, workers included @sweep', async ({
  page,
  bench,
  context,
}, testInfo) => {
  const folder = testInfo.outputPath('file');
  const build = ['build', '--logLevel', 'error', '--mode', 'file', '--outDir', folder];
  await promisify(execFile)(process.execPath, ['node_modules/vite/bin/vite.js', ...build]);
  expect(await readdir(folder)).toEqual(['volrace.html']);

  const address = pathToFileURL(join(folder, 'volrace.html')).href;
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  await page.goto(address);
  await tour(bench);
  await expect(page).toHaveURL(/volrace\.html#v1\./);
  await page.reload();
  await expect(bench.verdict).toContainText(analysis.summary);
  expect(requests.filter((url) => !url.startsWith(address) && !/^(blob|data):/.test(url))).toEqual([]);
});
