import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { writeMermaid } from '../src/explain/export/mermaid.ts';
import { decodeLink } from '../src/scenario/link.ts';
import { saved } from './downloads.ts';
import { entryNamed, test } from './workbench.ts';

// The window is too low for this run's lanes, which the picture must hold all the same.
test.use({ permissions: ['clipboard-read', 'clipboard-write'], viewport: { width: 1280, height: 600 } });

const { scenario, analysis } = entryNamed('throttled-unpublish');

/** The size of a PNG, and the colours in its bottom left corner and of its verdict badge. */
function inspectPng(page: Page, bytes: Buffer) {
  return page.evaluate(async (base64) => {
    const image = new Image();
    image.src = `data:image/png;base64,${base64}`;
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
      willReadFrequently: true,
    });
    context.drawImage(image, 0, 0);
    const colourAt = (x: number, y: number) => [...context.getImageData(x, y, 1, 1).data];
    return { width: image.width, corner: colourAt(4, image.height - 4), badge: colourAt(38, 58) };
  }, bytes.toString('base64'));
}

test('the picture is saved as an SVG that stands alone and as a PNG, light or dark', async ({
  page,
  bench,
  context,
}) => {
  await bench.open(scenario, analysis.event('user/delete-pod/web-0#1'));
  await expect(page.locator('.race-strip[data-done="true"]')).toBeAttached();
  const windows = await page.locator('.race-strip text').allTextContents();
  await bench.press('Export');
  const svg = await saved(bench, 'Save SVG');
  const light = await saved(bench, 'Save PNG');
  await page.getByRole('radio', { name: 'light' }).press('ArrowRight');
  const dark = await saved(bench, 'Save PNG');

  expect(svg.name).toBe('a-throttled-detach-counts-as-done-again.svg');
  expect(await inspectPng(page, light.bytes)).toEqual({
    width: 2560,
    corner: [255, 255, 255, 255],
    badge: [194, 36, 43, 255],
  });
  expect((await inspectPng(page, dark.bytes)).corner).toEqual([18, 22, 29, 255]);
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(page.locator('.race-strip[data-done="true"]')).toBeAttached();
  expect(svg.text).not.toMatch(/<script|<foreignObject|var\(|class=|url\((?!#|"data:)/);

  const viewer = await context.newPage();
  await viewer.route('**/picture.svg', (route) =>
    route.fulfill({ body: svg.text, contentType: 'image/svg+xml' }),
  );
  await viewer.goto('picture.svg');
  const words = await viewer.locator('text').allTextContents();
  expect(words.slice(0, 2)).toEqual(['Stuck', analysis.summary]);
  expect(words).toEqual(expect.arrayContaining([...analysis.actors.map(({ title }) => title), 'unmounted']));
  expect(windows).not.toEqual([]);
  expect(words.join('')).toMatch(/healthy|✓/);
  const fonts = await viewer.evaluate(async () =>
    [...(await document.fonts.ready)].map(({ status }) => status),
  );
  expect(fonts).toContain('loaded');
});

test('the write-up and the diagram are copied and saved, in a dialog that passes axe', async ({
  page,
  bench,
}) => {
  const violations = async () => (await new AxeBuilder({ page }).include('.dialog').analyze()).violations;
  await bench.open(scenario);
  await bench.buttonFor('Export').press('Enter');
  await bench.item('Export').press('Enter');
  await expect(page.getByRole('img', { name: analysis.summary })).toBeVisible();
  expect(await violations()).toEqual([]);

  await page.getByRole('tab', { name: 'Picture' }).press('ArrowRight');
  await bench.button('Copy Markdown').click();
  await expect(bench.button('Copied')).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toContain(`**Verdict: stuck.** ${analysis.summary}`);
  expect(decodeLink(markdown).scenario).toEqual(scenario);
  expect((await saved(bench, 'Save .md')).text).toBe(markdown);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.getByRole('tab', { name: 'Sequence diagram' }).click();
  expect(await violations()).toEqual([]);
  expect((await saved(bench, 'Save .mmd')).text).toBe(writeMermaid(analysis));
});

test('every form says what is inferred and shows a direction override, and Escape closes the dialog', async ({
  page,
  bench,
}) => {
  await bench.open({ ...entryNamed('kubelet-stopped').scenario, title: 'Report \u202Efdp.exe' });
  await bench.press('Export');
  const files = [await saved(bench, 'Save SVG')];
  const drawn = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text')].map(
        (each) => each.textContent,
      ),
    files[0].text,
  );
  expect(drawn.join('\n')).toMatch(/^Inferred, not reported: “[^]*^Report \\u202efdp\.exe$/m);
  await page.getByRole('tab', { name: 'Write-up' }).click();
  files.push(await saved(bench, 'Save .md'));
  await page.getByRole('tab', { name: 'Sequence diagram' }).click();
  files.push(await saved(bench, 'Save .mmd'));
  for (const { name, text } of files) {
    expect(name).toMatch(/^report-fdp-exe\.\w+$/);
    expect(text).toContain('Inferred, not reported: “');
    expect(text).not.toMatch(/\u202E|#8238;/);
  }
  await page.getByRole('textbox', { name: 'Mermaid' }).press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});
