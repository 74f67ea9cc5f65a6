import { readFileSync } from 'node:fs';
import { expect, type FrameLocator, type Page } from '@playwright/test';
import sirv from 'sirv';
import { parse } from 'yaml';
import { analyseScenario } from '../src/judge/analyse.ts';
import { tellingEvents } from '../src/judge/lanes/telling.ts';
import { AWKWARD, awkwardScenario } from '../src/scenario/awkward-names.test-support.ts';
import { decodeLink, encodeLink, type SharedState } from '../src/scenario/link.ts';
import { readScenario } from '../src/scenario/read.ts';
import { SITE, test } from './host.ts';
import { accessibilityFaults, entryNamed, foundingBugs } from './workbench.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const { scenario, analysis } = entryNamed('stale-device-path');
const steps = analysis.events.filter(tellingEvents(analysis));
const SIZE = { width: 760, height: 420 };

function embedOf(state: Partial<SharedState>, base = './'): string {
  return encodeLink({ scenario, playheadMs: 0, selection: null, verdict: null, ...state }, `${base}?embed`);
}

/** A long page with a field that has the focus, and the frame below its first screen. */
function wikiWith(frame: string): string {
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><input autofocus>';
  return `${head}<div style="height: 1000px"></div>${frame}<div style="height: 2000px"></div>`;
}

function partsOf(embed: Page | FrameLocator) {
  return {
    headline: embed.locator('header'),
    caption: embed.getByRole('status', { name: 'Caption' }),
    counter: embed.locator('.counter'),
    picture: embed.locator('.cluster-drawing'),
    link: embed.getByRole('link', { name: 'Open in Volrace' }),
    button: (name: string) => embed.getByRole('button', { name }),
  };
}

test('Copy embed gives a frame that plays on another site, and leads back to the same moment', async ({
  page,
  bench,
  host,
}) => {
  const told = {
    ...scenario,
    title: AWKWARD.title,
    notes: [{ event: steps[1].id, text: '<b>Paged</b> here' }],
  };
  await bench.open(told, steps[0]);
  await bench.button('Share').click();
  await bench.button('Copy embed').click();
  await expect(bench.button('Copied')).toBeVisible();
  const code = await page.evaluate(() => navigator.clipboard.readText());

  await page.goto(await host((_, response) => response.end(wikiWith(code))));
  const frame = page.locator('iframe');
  await expect(frame).toHaveAttribute('title', `Volrace: ${AWKWARD.title}`);
  expect(await frame.boundingBox()).toMatchObject(SIZE);
  const { headline, caption, counter, picture, link, button } = partsOf(frame.contentFrame());
  await expect(headline).toHaveText(`Stuck${analysis.summary}`);
  await expect(counter).toHaveText(`Step 1 of ${steps.length}`);
  await expect(frame.contentFrame().getByRole('button')).toHaveText(['Back', 'Play', 'Step']);
  await expect(page.getByRole('textbox')).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);

  const entries = await page.evaluate(() => history.length);
  await button('Step').click();
  await expect(caption).toContainText('Note: <b>Paged</b> here');
  await button('Back').click();
  await expect(counter).toContainText('Step 1 of');
  await button('Play').click();
  await expect(counter).toContainText(/Step [3-9] of/);
  await button('Pause').click();
  await page.keyboard.press('End');
  await expect(picture).toContainText('the kubelet looks here');
  await page.keyboard.press('ArrowLeft');
  await expect(counter).toContainText(`Step ${steps.length - 1} of`);
  // On the workbench this would move the event.
  await page.keyboard.press('Shift+ArrowRight');
  expect(await page.evaluate(() => history.length)).toBe(entries);

  const top = await page.evaluate(() => scrollY);
  await picture.hover();
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top);

  const [tab] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await expect(tab.getByRole('button', { name: 'Cluster', pressed: true })).toBeVisible();
  const { id, atMs } = steps.at(-2);
  expect(decodeLink(tab.url())).toMatchObject({ scenario: told, selection: id, playheadMs: atMs });
});

test('the code is built on the public address @sweep', async ({ page, bench }) => {
  await bench.open(scenario);
  await bench.button('Share').click();
  await page.getByLabel('Public address').pressSequentially('https://example.org/volrace/');
  await expect(page.getByLabel('Embed in a wiki')).toHaveValue(
    /^<iframe src="https:\/\/example\.org\/volrace\/\?embed#v1\.[\w.-]+" title="Volrace: Stale device path" /,
  );
});

test('it plays in a sandbox that allows only scripts @sweep', async ({ page, host }) => {
  const files = sirv(SITE, {
    setHeaders: (response) => response.setHeader('Access-Control-Allow-Origin', '*'),
  });
  const wiki = wikiWith(
    `<iframe sandbox="allow-scripts" width="760" height="420" src="${embedOf({})}"></iframe>`,
  );
  const origin = await host((request, response) =>
    request.url === '/wiki' ? response.end(wiki) : files(request, response),
  );
  await page.goto(`${origin}/wiki`);
  const { button, caption } = partsOf(page.frameLocator('iframe'));
  await button('Step').click();
  await expect(caption).toContainText('You delete the pod web-0.');
});

test('it touches no storage, and leaves its address as it is @sweep', async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, { get: () => console.error(`It used ${name}`) });
    for (const name of ['pushState', 'replaceState']) history[name] = () => console.error(`It used ${name}`);
  });
  await page.goto(embedOf({}));
  const { button, counter } = partsOf(page);
  await button('Play').click();
  await expect(counter).toContainText(/Step [2-9] of/);
  await page.reload();
  await expect(counter).toContainText('Step 0 of');
});

test('a bad link says what is wrong, and a changed verdict is pointed out @sweep', async ({ page }) => {
  await page.setViewportSize(SIZE);
  await page.goto(embedOf({}).slice(0, -20));
  await expect(page.getByRole('alert')).toContainText(
    'Could not open this embedded run. The link is truncated',
  );
  await expect(partsOf(page).picture).toHaveCount(0);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.goto(embedOf({ verdict: 'healthy' }));
  await expect(partsOf(page).headline).toContainText('This run was "healthy" when it was shared.');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.goto('./?embed');
  await expect(page.getByRole('alert')).toContainText('This is not a whole Volrace link');
});

test('nothing scrolls or is cut off at 760x420, at any step @sweep', async ({ page }) => {
  await page.setViewportSize(SIZE);
  const sixNodes = readScenario(parse(readFileSync('src/judge/cases/three-zones.yaml', 'utf8')));
  const entries = [...foundingBugs(), entryNamed('throttled-unpublish')];
  const { headline, counter } = partsOf(page);
  for (const each of [...entries.map((entry) => entry.scenario), awkwardScenario(), sixNodes]) {
    const run = analyseScenario(each);
    await page.goto(embedOf({ scenario: each }));
    await expect(headline).toContainText(run.summary.slice(0, 20));
    for (const [done] of run.events.filter(tellingEvents(run)).entries()) {
      await expect(counter).toContainText(`Step ${done} of`);
      await page.keyboard.press('ArrowRight');
      const overflowing = await page
        .locator('html, .embed > *, .cluster > *, .counter')
        .evaluateAll((parts) =>
          parts
            .filter((part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight)
            .map((part) => part.className),
        );
      expect(overflowing, `${each.title}, step ${done + 1}`).toEqual([]);
    }
  }
});
