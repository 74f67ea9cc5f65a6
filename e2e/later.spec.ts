import { expect, type Page } from '@playwright/test';
import { analyseScenario } from '../src/judge/analyse.ts';
import { encodeLink } from '../src/scenario/link.ts';
import { writeScenarioText } from '../src/scenario/write.ts';
import { profileOf } from '../src/versions/profiles.ts';
import { entryNamed, test } from './workbench.ts';

const LATER = /\/later-.*\.js/;
const FAILURE = 'could not be loaded. Check the connection and reload the page.';

const first = entryNamed('stale-device-path').analysis;
const csi = analyseScenario({ ...first.scenario, profile: 'csi-2026' });
const link = encodeLink({ scenario: csi.scenario, verdict: csi.verdict, playheadMs: 0, selection: null }, '');

/** Holds a chunk back until the returned function is called. */
async function delay(page: Page, chunk: RegExp): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(chunk, (route) => released.then(() => route.continue()));
  return release;
}

const loading = (page: Page) => page.getByRole('progressbar', { name: 'Loading' });
const follow = (page: Page) => page.evaluate((hash) => location.assign(hash), link);

test('the first screen needs one script, and the later components come at the first input', async ({
  page,
  bench,
}) => {
  const scripts: string[] = [];
  page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url()));
  await page.goto('./');
  await expect(bench.verdict).toContainText(first.summary);
  await expect(bench.plot).toBeVisible();
  expect(scripts).toHaveLength(1);
  await Promise.all([page.waitForResponse(LATER), page.mouse.move(5, 5)]);
});

test.describe('while the later components are slow', () => {
  test('a link at start-up waits for them @sweep', async ({ page, bench }) => {
    const release = await delay(page, LATER);
    await Promise.all([page.waitForRequest(LATER), page.goto(`./${link}`, { waitUntil: 'commit' })]);
    await expect(bench.verdict).toBeHidden();
    release();
    await expect(bench.verdict).toContainText(csi.summary);
  });

  test('the first scenario can be changed, and a link that is followed waits @sweep', async ({
    page,
    bench,
  }) => {
    const release = await delay(page, LATER);
    await page.goto('./');
    await expect(bench.verdict).toContainText(first.summary);
    await follow(page);
    await bench.button('Do it for me').click();
    await expect(bench.verdict).toContainText('Healthy');
    expect(page.url()).toContain(link);
    release();
    await expect(bench.verdict).toContainText(csi.summary);
  });

  test('the version picker waits for them @sweep', async ({ page, bench }) => {
    const release = await delay(page, LATER);
    await page.goto('./');
    await bench.button(/^Version/).click();
    await expect(page.getByRole('option')).toHaveCount(0);
    release();
    await bench.preset(profileOf(csi.scenario).title).click();
    await expect(bench.verdict).toContainText(csi.summary);
  });
});

test('a menu that is pressed before its code has come opens when it does @sweep', async ({ page, bench }) => {
  const release = await delay(page, /\/MenuPopup-.*\.js/);
  await page.goto('./');
  await bench.button('More tools').click();
  await expect(loading(page)).toBeInViewport();
  release();
  await expect(bench.item('Find races')).toBeVisible();
  await expect(loading(page)).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(bench.button('More tools')).toBeFocused();
});

test('a link whose code is slow to come shows that it is loading @sweep', async ({ page, bench }) => {
  const release = await delay(page, LATER);
  await page.goto(`./${link}`);
  await expect(loading(page)).toBeInViewport();
  release();
  await expect(bench.verdict).toContainText(csi.summary);
  await expect(loading(page)).toBeHidden();
});

test('a tip whose code comes late opens beside what it describes @sweep', async ({ page, bench }) => {
  const release = await delay(page, /\/TipPopup-.*\.js/);
  await page.goto('./');
  const badge = bench.verdict.locator('.verdict-badge');
  await badge.hover();
  release();
  const tip = page.getByRole('tooltip');
  await expect(tip).toBeInViewport();
  await expect(badge).toHaveAccessibleDescription(await tip.innerText());
  const [above, below] = [await badge.boundingBox(), await tip.boundingBox()];
  expect(below.y - above.y - above.height).toBeCloseTo(6, -1);
  await page.keyboard.press('Escape');
  await expect(tip).toBeHidden();
});

test.describe('when a fetch fails', () => {
  test.beforeEach(({ page }) => page.route(LATER, (route) => route.abort()));
  test.afterEach(({ complaints }) => {
    expect(complaints.splice(0).filter((text) => !text.includes('Failed to load resource'))).toEqual([]);
  });

  test('a link at start-up is kept for a reload @sweep', async ({ page, bench }) => {
    await page.goto(`./${link}`);
    await expect(page.getByRole('alert')).toContainText(FAILURE);
    await page.unroute(LATER);
    await page.reload();
    await expect(bench.verdict).toContainText(csi.summary);
  });

  test('a reload does not take the tab’s earlier draft for the link @sweep', async ({ page, bench }) => {
    await page.goto('./');
    await bench.button('Do it for me').click();
    await expect(bench.verdict).toContainText('Healthy');
    await page.goto(`./?again${link}`);
    await expect(page.getByRole('alert')).toContainText(FAILURE);
    await page.unroute(LATER);
    await page.reload();
    await expect(bench.verdict).toContainText(csi.summary);
  });

  test('a link that is followed is kept too, and the work on screen goes on @sweep', async ({
    page,
    bench,
  }) => {
    await page.goto('./');
    await expect(bench.verdict).toContainText(first.summary);
    await follow(page);
    await expect(bench.notices).toContainText(FAILURE);
    await bench.button('Do it for me').click();
    await expect(bench.verdict).toContainText('Healthy');
    await page.unroute(LATER);
    await page.reload();
    await expect(bench.verdict).toContainText(csi.summary);
  });

  test('a draft is kept for a reload @sweep', async ({ page, bench }) => {
    await page.goto('./');
    await bench.button('Do it for me').click();
    await expect(bench.verdict).toContainText('Healthy');
    await page.goto('./');
    await expect(page.getByRole('alert')).toContainText(FAILURE);
    await page.unroute(LATER);
    await page.reload();
    await expect(bench.verdict).toContainText('Healthy');
  });

  test('a dropped file is refused, and the work can still be shared @sweep', async ({ page, bench }) => {
    await page.goto('./');
    await expect(bench.verdict).toContainText(first.summary);
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'csi.volrace.json'));
      window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, writeScenarioText(csi.scenario));
    await expect(page.getByRole('dialog')).toContainText(
      'Could not open csi.volrace.json. Part of the simulator',
    );
    await page.keyboard.press('Escape');
    await expect(bench.verdict).toContainText(first.summary);
    await bench.button('Share').click();
    await expect(bench.button('Save as file')).toBeVisible();
  });

  test('a dialog says that its code is missing @sweep', async ({ page, bench }) => {
    await page.route(/\/DialogPopup-.*\.js/, (route) => route.abort());
    await page.goto('./');
    await bench.button('Share').click();
    await expect(page.getByRole('alert')).toContainText(FAILURE);
    await bench.button('Close').click();
    await expect(page.getByRole('alert')).toBeHidden();
  });
});
