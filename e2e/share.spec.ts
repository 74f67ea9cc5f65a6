import { readFile, writeFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { stringify } from 'yaml';
import { packFragment } from '../src/scenario/fragment.ts';
import { decodeLink, encodeLink, type SharedState } from '../src/scenario/link.ts';
import { writeScenario } from '../src/scenario/write.ts';
import { entryNamed, test, WorkbenchPage } from './workbench.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const { scenario, analysis } = entryNamed('throttled-detach');
const { summary, verdict } = analysis;
const draggedId = 'user/delete-pod/web-0#1';
const shared: SharedState = { scenario, playheadMs: 4321, selection: draggedId, verdict };
const fragment = encodeLink(shared, '');

const addressState = (page: Page) => (page.url().includes('#') ? decodeLink(page.url()) : undefined);

async function copyLink(bench: WorkbenchPage): Promise<string> {
  const { page } = bench;
  await bench.button('Share').click();
  await bench.button('Copy link').click();
  await expect(bench.button('Copied')).toBeVisible();
  await page.keyboard.press('Escape');
  return page.evaluate(() => navigator.clipboard.readText());
}

async function pasteIntoOpen(bench: WorkbenchPage, text: string): Promise<void> {
  const { page } = bench;
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await bench.press('Open');
  await page.keyboard.press('ControlOrMeta+v');
  await page.keyboard.press('Enter');
}

async function chooseFile(bench: WorkbenchPage, name: string, content: string): Promise<void> {
  const { page } = bench;
  const chooser = page.waitForEvent('filechooser');
  await bench.button('Choose a file').click();
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

test('a copied link restores the scenario, playhead and selection in a fresh browser', async ({
  page,
  bench,
  browser,
}) => {
  await page.goto(encodeLink({ ...shared, selection: null }, './'));
  await bench.dot(draggedId).click();
  const link = await copyLink(bench);
  expect(decodeLink(link)).toMatchObject({ scenario, selection: draggedId, verdict });

  const fresh = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  const reader = new WorkbenchPage(await fresh.newPage());
  await reader.page.goto(link);
  await expect(reader.verdict).toContainText(summary);
  await reader.expectSelected(analysis.event(draggedId));
  expect(await copyLink(reader)).toBe(link);
  await fresh.close();
});

test('the address follows a drag once it ends, and adds nothing to the history @sweep', async ({
  page,
  bench,
}) => {
  await page.clock.install();
  await page.goto(fragment);
  const historyLength = await page.evaluate(() => history.length);
  const before = page.url();

  const start = await bench.centreOf(bench.dot(draggedId));
  await bench.pull(start, start.x + 150);
  await page.clock.runFor(2000);
  expect(await page.evaluate(() => location.href)).toBe(before);

  await page.mouse.up();
  await expect(page).not.toHaveURL(before);
  expect(addressState(page)?.scenario.edits).not.toEqual(scenario.edits);
  expect(await page.evaluate(() => history.length)).toBe(historyLength);
});

test('on localhost Share warns, until it is given a public address, which it remembers @sweep', async ({
  page,
  bench,
}) => {
  const warning = page.getByText('Others cannot open this address');
  const address = page.getByLabel('Public address');
  await page.goto('./');
  await bench.button('Share').click();
  await expect(warning).toBeVisible();

  await address.pressSequentially('example.org');
  await expect(address).toHaveAttribute('aria-invalid', 'true');
  await expect(warning).toBeVisible();

  await address.fill('https://example.org/volrace/');
  await expect(warning).toBeHidden();
  await page.reload();
  expect(await copyLink(bench)).toMatch(/^https:\/\/example\.org\/volrace\/#v1\./);
});

test('a saved file opens as the same run', async ({ page, bench }) => {
  await page.goto(fragment);
  await bench.button('Share').click();
  const saving = page.waitForEvent('download');
  await bench.button('Save as file').click();
  const download = await saving;
  const saved = await readFile(await download.path(), 'utf8');
  expect(download.suggestedFilename()).toMatch(/^[\w-]+\.volrace\.json$/);
  expect(JSON.parse(saved)).toEqual(writeScenario(scenario));

  await page.goto('./');
  await bench.press('Open');
  await chooseFile(bench, download.suggestedFilename(), saved);
  await expect(bench.verdict).toContainText(summary);
});

test('a dropped YAML file opens @sweep', async ({ page, bench, context }, testInfo) => {
  const path = testInfo.outputPath('race.yaml');
  await writeFile(path, stringify(writeScenario(scenario)));
  await page.goto('./');
  await expect(bench.verdict).toBeVisible();

  const browserInput = await context.newCDPSession(page);
  const drag = { x: 600, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } };
  await browserInput.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
  await browserInput.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
  await expect(page.getByText('Drop a scenario file')).toBeVisible();
  await browserInput.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  await expect(bench.verdict).toContainText(summary);
  await expect(page.getByText('Drop a scenario file')).toBeHidden();
});

test('a mangled link to another host opens when pasted, and Undo goes back @sweep', async ({
  page,
  bench,
}) => {
  await page.goto('./');
  await pasteIntoOpen(bench, `See (https://example.org/volrace/${fragment.replace(/.{60}/g, '$&\n> ')}).`);
  await expect(bench.verdict).toContainText(summary);
  await expect.poll(() => addressState(page)).toEqual(shared);

  await page.keyboard.press('ControlOrMeta+z');
  await expect(bench.verdict).not.toContainText(summary);
});

test('a fresh page names the fault of a bad link, follows the next, and says if its verdict has changed @sweep', async ({
  page,
  bench,
}) => {
  await page.goto(fragment.slice(0, -30));
  await expect(page.getByText('30 characters are missing')).toBeVisible();
  await expect(bench.verdict).not.toContainText(summary);

  await page.goto(encodeLink({ ...shared, verdict: 'healthy' }, './'));
  await expect(bench.verdict).toContainText(summary);
  await expect(bench.notices).toContainText(`now finds it "${verdict}"`);
  await bench.button('Do it for me').click();
  await expect(bench.notices).toHaveText('');
});

const badLinks = {
  truncated: fragment.slice(0, -30),
  corrupt: `${fragment.slice(0, 40)}AAAA${fragment.slice(44)}`,
  'too large': `#${packFragment(' '.repeat(5_000_000))}`,
  'too new': fragment.replace('#v1', '#v2'),
};

test('a bad link says what is wrong with it, and the work on screen stays @sweep', async ({
  page,
  bench,
}) => {
  await page.goto(fragment);
  for (const [cause, badLink] of Object.entries(badLinks)) {
    await pasteIntoOpen(bench, `https://example.org/${badLink}`);
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(`The link is ${cause}`);
    await page.keyboard.press('Escape');

    await page.goto(badLink);
    await expect(bench.notices).toContainText(`The link is ${cause}`);
    await expect(bench.verdict).toContainText(summary);
    expect(decodeLink(await page.evaluate(() => location.href))).toEqual(shared);
  }
  await bench.button('Do it for me').click();
  await expect(bench.notices, 'the next edit clears them').toHaveText('');
});

test('a bad file names its line and field, and the work on screen stays', async ({ page, bench }) => {
  const alert = page.getByRole('dialog').getByRole('alert');
  await page.goto(fragment);
  await bench.press('Open');

  await chooseFile(bench, 'race.yaml', 'version: 1\nprofile: <b>openshift-3.9</b>\n');
  await expect(alert).toContainText('race.yaml. Line 2, profile: Unknown profile "<b>openshift-3.9</b>"');
  await chooseFile(bench, 'huge.json', ' '.repeat(3_000_000));
  await expect(alert).toContainText('huge.json. The file is too large');

  await page.keyboard.press('Escape');
  await expect(bench.verdict).toContainText(summary);
});

test('the link is selected as soon as Share opens, ready to be copied @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  await bench.button('Share').click();
  await expect(bench.button('Save as file')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+c');
  expect(decodeLink(await page.evaluate(() => navigator.clipboard.readText())).scenario).toEqual(scenario);
});

test('the link is selected even if the form comes after its dialog', async ({ page, bench }) => {
  await page.route('**/ShareForm-*.js', async (route) => {
    await page.getByRole('dialog').waitFor();
    await route.continue();
  });
  await bench.open(scenario);
  await bench.button('Share').click();
  await expect(page.getByLabel('Link', { exact: true })).toBeFocused();
});
