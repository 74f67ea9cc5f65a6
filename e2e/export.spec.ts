import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { writeMermaid } from '../src/explain/export/mermaid.ts';
import { AWKWARD, awkwardScenario } from '../src/scenario/awkward-names.test-support.ts';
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

/** The text that an SVG file draws, a line for each piece. */
function wordsIn(page: Page, svg: string): Promise<string> {
  return page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, 'image/svg+xml').querySelectorAll('text')]
        .map((each) => each.textContent)
        .join('\n'),
    svg,
  );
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

test('the write-up and the diagram are copied and saved, in a dialog that passes axe @sweep', async ({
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
  expect(markdown).toContain(`**Verdict: Stuck.** ${analysis.summary}`);
  expect(decodeLink(markdown).scenario).toEqual(scenario);
  expect((await saved(bench, 'Save .md')).text).toBe(markdown);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.getByRole('tab', { name: 'Sequence diagram' }).click();
  expect(await violations()).toEqual([]);
  expect((await saved(bench, 'Save .mmd')).text).toBe(writeMermaid(analysis));
});

test('every form says what is inferred and shows a direction override, and Escape closes the dialog @sweep', async ({
  page,
  bench,
}) => {
  await bench.open({ ...entryNamed('kubelet-stopped').scenario, title: 'Report \u202Efdp.exe' });
  await bench.press('Export');
  const files = [await saved(bench, 'Save SVG')];
  expect(await wordsIn(page, files[0].text)).toMatch(
    /^Inferred, not reported: “[^]*^Report \\u202efdp\.exe$/m,
  );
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

test('the Cluster view is saved as it is at the playhead, whatever the window and the animation @sweep', async ({
  page,
  bench,
}) => {
  const stale = entryNamed('stale-device-path');
  await bench.open(
    { ...stale.scenario, notes: [{ atMs: 30_000, text: 'Paged here' }] },
    undefined,
    'cluster',
  );
  await page.keyboard.press('End');
  const caption = 'After ten minutes /dev/xvdbl has not appeared.';
  await expect(page.getByRole('status', { name: 'Caption' })).toContainText(caption);
  await bench.press('Export');
  const svg = await saved(bench, 'Save SVG');
  const words = await wordsIn(page, svg.text);
  const cluster = ['What Kubernetes believes', 'the kubelet looks here'];
  const fromTheTop = [
    'Stuck',
    caption,
    ...cluster,
    'mount · for good',
    'Controller believes',
    '1. 30 s: Paged here',
  ];
  for (const each of fromTheTop) expect(words).toContain(each);
  expect(fromTheTop.toSorted((a, b) => words.indexOf(a) - words.indexOf(b))).toEqual(fromTheTop);
  expect(words).not.toMatch(/drag any|Disk data\./);
  expect(svg.text).not.toMatch(/<script|<foreignObject|var\(|class=|url\((?!#|"data:)/);
  expect(svg.text.match(/id="hatch-finding"/g)).toHaveLength(1);
  await page.getByRole('radio', { name: 'dark' }).click();
  const dark = await inspectPng(page, (await saved(bench, 'Save PNG')).bytes);
  expect(dark).toMatchObject({ width: 2560, corner: [18, 22, 29, 255] });
  await page.keyboard.press('Escape');

  await page.setViewportSize({ width: 400, height: 900 });
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowRight');
  await bench.press('Export');
  expect((await saved(bench, 'Save SVG')).text).toBe(svg.text);
});

test('names stay text in the picture of the cluster @sweep', async ({ page, bench }) => {
  await bench.open(awkwardScenario(), undefined, 'cluster');
  await bench.press('Export');
  const { text } = await saved(bench, 'Save SVG');
  const words = await wordsIn(page, text);
  expect(words).toContain(`What Kubernetes believes about volume ${AWKWARD.volume}`);
  expect(words.split('\n')).toEqual(expect.arrayContaining([AWKWARD.node, AWKWARD.otherNode]));
  expect(text).not.toMatch(/<script|<img/);
});

test('the picture of the lanes has the downtime, and says whether its axis is linear @sweep', async ({
  page,
  bench,
}) => {
  const exported = async () => {
    await bench.press('Export');
    const words = await wordsIn(page, (await saved(bench, 'Save SVG')).text);
    await page.keyboard.press('Escape');
    return words;
  };
  await bench.open(scenario);
  const elastic = await exported();
  expect(elastic).toMatch(/^web-0\ndown for good[^]*^detach · for good$[^]*The time axis is not linear\./m);
  expect(elastic).not.toContain('What Kubernetes believes');
  await page.keyboard.press('s');
  expect(await exported()).toMatch(/The time axis is linear up to \d+ min/);
});
